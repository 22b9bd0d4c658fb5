package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// addGroup adds commands, which the root's help lists under a title, in order.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	cobra.EnableCommandSorting = false
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

// addHelp adds the commands and flags that are about dropline itself. It comes
// after every other command.
func addHelp(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	describeCompletion(root.Commands()[len(root.Commands())-1])
	root.SetHelpCommand(newHelpCommand())
	root.InitDefaultHelpCmd()
	root.Flags().Bool("version", false, "print the version")
	addHelpFlags(root)
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages ", ".FlagUsagesWrapped 80 "))
}

// addHelpFlags has every command take --help and --version. Only the root lists
// them, so that a command's help shows just its own flags.
func addHelpFlags(command *cobra.Command) {
	command.Version = version
	command.Flags().BoolP("help", "h", false, "print this help; every command has its own")
	if command.HasParent() {
		command.Flags().Bool("version", false, "")
		command.Flags().Lookup("help").Hidden, command.Flags().Lookup("version").Hidden = true, true
	}
	for _, child := range command.Commands() {
		addHelpFlags(child)
	}
}

func newHelpCommand() *cobra.Command {
	var asMan bool
	cmd := &cobra.Command{
		Use:   "help [COMMAND]",
		Short: "Print a command's help, or the man page",
		Example: `  dropline help solve
  dropline help --man > dropline.6`,
		ValidArgsFunction: func(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			topic, err := findCommand(cmd.Root(), args)
			if err != nil {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return commandNames(topic), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			topic, err := findCommand(cmd.Root(), args)
			switch {
			case err != nil:
				return err
			case asMan:
				cmd.Print(manPage(cmd.Root()))
				return nil
			default:
				return topic.Help()
			}
		},
	}
	cmd.Flags().BoolVar(&asMan, "man", false, "print the help of every command as a man page")
	return cmd
}

// findCommand follows a path of names down from a command.
func findCommand(command *cobra.Command, path []string) (*cobra.Command, error) {
	for _, name := range path {
		names := commandNames(command)
		i := slices.Index(names, name)
		switch {
		case len(names) == 0:
			return nil, fmt.Errorf("extra argument %q: %s has no commands of its own", name, command.Name())
		case i < 0:
			return nil, unknownCommand(command, name)
		}
		command = command.Commands()[i]
	}
	return command, nil
}

func unknownCommand(parent *cobra.Command, typed string) error {
	names := commandNames(parent)
	return fmt.Errorf("unknown command %q: the commands are %s%s", typed, strings.Join(names, ", "), suggest(typed, names))
}

func commandNames(parent *cobra.Command) (names []string) {
	for _, command := range parent.Commands() {
		if !command.Hidden { // Only cobra's own is, and that comes last.
			names = append(names, command.Name())
		}
	}
	return names
}

const manExitStatus = `0 for a finished game, a quit or the end of input; 1 for a failure while
running; 2 for a wrong command line; and 128+n after signal n.`

// manPage returns one page, in roff, for root and its commands.
func manPage(root *cobra.Command) string {
	var p manSource
	name := root.Name()
	fmt.Fprintf(&p, ".TH %s 6 \"\" \"%s %s\" \"Games\"\n.ad l\n.nh\n", strings.ToUpper(name), name, root.Version)
	p.line(".SH NAME", name+" - "+root.Short)
	p.line(".SH SYNOPSIS", root.UseLine())
	p.line(".br", name+" COMMAND [flags]")
	p.WriteString(".SH DESCRIPTION\n")
	p.describe(root)
	p.WriteString(".SH COMMANDS\n")
	for _, command := range root.Commands() {
		if !command.Hidden {
			p.line(".SS", command.UseLine())
			p.describe(command)
		}
	}
	p.line(".SH EXIT STATUS", manExitStatus)
	return p.String()
}

type manSource struct{ strings.Builder }

// manEscaper keeps text from being taken for a request, or set in glyphs that a
// shell would not accept.
var manEscaper = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, `"`, `\(dq`, "\n.", "\n\\&.")

// line writes a request, and text after it.
func (p *manSource) line(request, text string) {
	p.WriteString(request + manEscaper.Replace("\n"+text) + "\n")
}

func (p *manSource) describe(command *cobra.Command) {
	about := command.Long
	if about == "" {
		about = command.Short + "."
	}
	for paragraph := range strings.SplitSeq(about, "\n\n") {
		if strings.Contains(paragraph, "  ") { // It is laid out in columns.
			p.verbatim(paragraph)
		} else {
			p.line(".PP", paragraph)
		}
	}
	command.Flags().VisitAll(p.flag)
	p.verbatim(command.Example)
}

func (p *manSource) verbatim(text string) {
	p.line(".PP\n.nf", text)
	p.WriteString(".fi\n")
}

func (p *manSource) flag(flag *pflag.Flag) {
	if flag.Hidden {
		return
	}
	value, usage := pflag.UnquoteUsage(flag)
	if value != "" && flag.DefValue != "" {
		usage += " (default: " + flag.DefValue + ")"
	}
	p.line(".TP\n.B", strings.TrimSpace("--"+flag.Name+" "+value))
	p.WriteString(manEscaper.Replace("\n" + usage)[1:] + "\n")
}

// loadCompletion is how each shell loads the completions.
var loadCompletion = map[string]string{
	"bash":       "source <(dropline completion bash)",
	"zsh":        "source <(dropline completion zsh)",
	"fish":       "dropline completion fish | source",
	"powershell": "dropline completion powershell | Out-String | Invoke-Expression",
}

// describeCompletion makes cobra's completion command like the others.
func describeCompletion(cmd *cobra.Command) {
	cmd.Use, cmd.Short = "completion SHELL", "Print the script that makes Tab complete in a shell"
	cmd.Long = `Print the script that makes Tab complete commands, flags and levels. To keep it,
put the example's line in the shell's start-up file. bash needs the
bash-completion package, and zsh needs compinit to have run.`
	var examples []string
	for _, shell := range cmd.Commands() {
		shell.Short, shell.Long, shell.Example = "Print the script for "+shell.Name(), cmd.Long, "  "+loadCompletion[shell.Name()]
		examples = append(examples, shell.Example)
	}
	cmd.Example, cmd.Args = strings.Join(examples, "\n"), cobra.ArbitraryArgs
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return cmd.Help()
		}
		shells, typed := commandNames(cmd), args[0]
		return fmt.Errorf("SHELL is %q, but must be one of %s%s", typed, strings.Join(shells, ", "), suggest(typed, shells))
	}
}

// completeLog offers files for the LOG of ROWS COLS N LOG, and for nothing else.
func completeLog(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) == len(connectNArgs)-1 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}

// wordsOrFiles offers the words that fit. Given none, a shell offers files.
func wordsOrFiles(words []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		misfit := func(word string) bool { return !strings.HasPrefix(word, typed) }
		return slices.DeleteFunc(slices.Clone(words), misfit), cobra.ShellCompDirectiveDefault
	}
}
