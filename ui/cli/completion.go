package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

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
