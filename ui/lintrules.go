//go:build ruleguard

// These are the project's own rules for golangci-lint. They are not compiled.

package gorules

import "github.com/quasilyte/go-ruleguard/dsl"

func assignmentInCondition(m dsl.Matcher) {
	m.Match(
		`if $*_ = $*_; $_ { $*_ }`,
		`if $*_ = $*_; $_ { $*_ } else { $*_ }`,
		`if $*_ = $*_; $_ { $*_ } else if $*_ { $*_ }`,
		`if $_ += $_; $_ { $*_ }`,
		`if $_ -= $_; $_ { $*_ }`,
		`if $_ |= $_; $_ { $*_ }`,
		`if $_++; $_ { $*_ }`,
		`if $_--; $_ { $*_ }`,
		`switch $*_ = $*_; { $*_ }`,
		`switch $*_ = $*_; $_ { $*_ }`,
	).Report("a condition should only ask: assign in a statement of its own")
}
