// Package docs makes the man page from the commands' own help.
package docs

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const exitStatus = `0 for a finished game, a quit or the end of input; 1 for a failure while
running; 2 for a wrong command line; and 128+n after signal n.`

// ManPage returns one page, in roff, for root and its commands.
func ManPage(root *cobra.Command) string {
	var p page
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
	p.line(".SH EXIT STATUS", exitStatus)
	return p.String()
}

type page struct{ strings.Builder }

// escaper keeps text from being taken for a request, or set in glyphs that a
// shell would not accept.
var escaper = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, `"`, `\(dq`, "\n.", "\n\\&.")

// line writes a request, and text after it.
func (p *page) line(request, text string) { p.WriteString(request + escaper.Replace("\n"+text) + "\n") }

func (p *page) describe(command *cobra.Command) {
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

func (p *page) verbatim(text string) {
	p.line(".PP\n.nf", text)
	p.WriteString(".fi\n")
}

func (p *page) flag(flag *pflag.Flag) {
	if flag.Hidden {
		return
	}
	value, usage := pflag.UnquoteUsage(flag)
	if value != "" && flag.DefValue != "" {
		usage += " (default: " + flag.DefValue + ")"
	}
	p.line(".TP\n.B", strings.TrimSpace("--"+flag.Name+" "+value))
	p.WriteString(escaper.Replace("\n" + usage)[1:] + "\n")
}
