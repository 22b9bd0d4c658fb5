package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"dropline/ui/cli/internal/docs"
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
			topic, err := findCommand(cmd.Root(), unshield(args))
			switch {
			case err != nil:
				return err
			case asMan:
				cmd.Print(docs.ManPage(cmd.Root()))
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
			return nil, fmt.Errorf("unknown command %q: the commands are %s%s", name, strings.Join(names, ", "), suggest(name, names))
		}
		command = command.Commands()[i]
	}
	return command, nil
}

func commandNames(parent *cobra.Command) (names []string) {
	for _, command := range parent.Commands() {
		if !command.Hidden { // Only cobra's own is, and that comes last.
			names = append(names, command.Name())
		}
	}
	return names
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
		shells, typed := commandNames(cmd), unshield(args)[0]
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
