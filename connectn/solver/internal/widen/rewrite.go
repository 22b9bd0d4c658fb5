package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// methods holds the method of the wide cells for each operator.
var methods = map[token.Token]string{
	token.AND: "and", token.AND_NOT: "andNot", token.OR: "or", token.XOR: "xor",
	token.ADD: "plus", token.SUB: "minus", token.SHL: "left", token.SHR: "right",
}

// rewriter turns the syntax of the narrow search into the text of the wide one.
type rewriter struct {
	files   *token.FileSet
	sources map[string][]byte // by file name
	types   map[ast.Expr]types.TypeAndValue
	err     error
}

func (r *rewriter) isCells(e ast.Expr) bool {
	named, ok := r.types[e].Type.(*types.Named)
	return ok && named.Obj().Name() == "cells"
}

// text returns the wide form of a node.
func (r *rewriter) text(node ast.Node) string {
	if e, ok := node.(ast.Expr); ok && r.isCells(e) && r.types[e].Value != nil {
		value := r.types[e].Value.String()
		if value != "0" && value != "1" {
			r.refuse(node, "the constant "+value)
		}
		return "small(" + value + ")"
	}
	switch n := node.(type) {
	case *ast.ParenExpr:
		if r.isCells(n) {
			return r.text(n.X)
		}
	case *ast.UnaryExpr:
		if r.isCells(n) && n.Op == token.XOR {
			return r.text(n.X) + ".not()"
		}
	case *ast.BinaryExpr:
		if r.isCells(n.X) {
			return r.operation(n.X, n.Op, n.Y)
		}
	case *ast.AssignStmt:
		if n.Tok != token.ASSIGN && n.Tok != token.DEFINE && r.isCells(n.Lhs[0]) {
			op := n.Tok - token.ADD_ASSIGN + token.ADD // The two runs of tokens are in the same order.
			return r.text(n.Lhs[0]) + " = " + r.operation(n.Lhs[0], op, n.Rhs[0])
		}
	}
	return r.splice(node)
}

func (r *rewriter) operation(x ast.Expr, op token.Token, y ast.Expr) string {
	left, right := r.text(x), r.text(y)
	switch {
	case op == token.EQL && right == "small(0)":
		return left + ".empty()"
	case op == token.NEQ && right == "small(0)":
		return "!" + left + ".empty()"
	case op == token.SHL || op == token.SHR:
		right = "uint(" + r.text(ast.Unparen(y)) + ")"
	case methods[op] == "":
		r.refuse(x, "the operator "+op.String())
	}
	return fmt.Sprintf("%s.%s(%s)", left, methods[op], right)
}

// splice returns the source of a node, with each child in its wide form.
func (r *rewriter) splice(node ast.Node) string {
	file := r.files.File(node.Pos())
	source := r.sources[file.Name()]
	var out strings.Builder
	done := file.Offset(node.Pos())
	ast.Inspect(node, func(child ast.Node) bool {
		if _, signature := child.(*ast.FuncType); child == node || child == nil || signature {
			return child == node // A signature overlaps its function's name, and holds no operator.
		}
		out.Write(source[done:file.Offset(child.Pos())])
		out.WriteString(r.text(child))
		done = file.Offset(child.End())
		return false
	})
	out.Write(source[done:file.Offset(node.End())])
	return out.String()
}

func (r *rewriter) refuse(node ast.Node, what string) {
	r.err = fmt.Errorf("%v: %s has no 128-bit form", r.files.Position(node.Pos()), what)
}
