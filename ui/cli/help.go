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
