package connectn

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

// leave returns where a key leads, if that is to another screen.
func (s *study) leave(msg tea.KeyMsg) screen.Route {
	switch {
	case msg.Paste:
		return s.readPaste(string(msg.Runes))
	case key.Matches(msg, playOnKey) && s.picker.typed == "" && !s.tree.Board().Over():
		return screen.Open{Screen: s.newPlayOn()}
	case key.Matches(msg, enterKey):
		return screen.Open{Screen: s.newEntry()}
	case key.Matches(msg, editKey):
		return screen.Open{Screen: newEditor(s.mode, s.tree.Board())}
	case key.Matches(msg, copyKey):
		return screen.Open{Screen: newCopier(s.position())}
	default:
		return nil
	}
}

func (s *study) press(msg tea.KeyMsg) tea.Cmd {
	if key.Matches(msg, screen.DigitKey) || s.picker.typed != "" && key.Matches(msg, connectn.Keys().Drop) {
		return s.pick(msg)
	}
	s.picker = picker{}
	switch at := s.tree.At(); {
	case screen.Step(msg) < 0, key.Matches(msg, connectn.Keys().Undo):
		return s.visit(at.Parent())
	case screen.Step(msg) > 0:
		return s.visit(at.Next())
	case msg.Type == tea.KeyUp, msg.Type == tea.KeyDown:
		return s.switchVariation(screen.ScrollBy(msg))
	case key.Matches(msg, nextMistakeKey):
		return s.visitMistake(+1)
	case key.Matches(msg, previousMistakeKey):
		return s.visitMistake(-1)
	case key.Matches(msg, bestKey):
		s.showBest, s.line = !s.showBest, lineShown{}
	case key.Matches(msg, lineKey):
		s.line.toggled = !s.line.toggled
	case key.Matches(msg, playBestKey):
		if best, known := s.analyst.best[at]; known {
			return s.play(best.Best.Col)
		}
	}
	line := slices.Insert(s.path(), 0, s.floor)
	if place, jumped := screen.Jump(msg, s.tree.At().Played()-s.floor.Played(), len(line)); jumped {
		return s.visit(line[place])
	}
	return nil
}

func (s *study) point(msg screen.PointerMsg) tea.Cmd {
	if msg.Action != screen.Hover {
		s.learners, s.remark = nil, ""
	}
	switch move, onMove := msg.Target.(*connectn.Node); {
	case msg.Scroll() < 0:
		return s.visit(s.tree.At().Parent())
	case msg.Scroll() > 0:
		return s.visit(s.tree.At().Next())
	case onMove && msg.Action == screen.Click:
		return s.visitBefore(move)
	default:
		s.picker.pointing = false // unless it still is
		return s.pick(msg)
	}
}

func (s *study) pick(msg tea.Msg) tea.Cmd {
	if s.picker.update(msg, s.shape()) {
		return s.play(s.picker.col)
	}
	return nil
}

func (s *study) play(col int) tea.Cmd {
	if err := s.tree.Play(col); err != nil {
		s.remark = game.Sentence(err)
		return nil
	}
	return s.visit(s.tree.At())
}

// switchVariation goes to another of the moves that were tried from here or, if there
// is only one, from the nearest fork before.
func (s *study) switchVariation(step int) tea.Cmd {
	move := s.tree.At()
	if move.Next() != nil {
		move = move.Next()
	}
	for ; move != s.floor; move = move.Parent() {
		if others := move.Parent().Children(); len(others) > 1 {
			return s.visitBefore(others[(slices.Index(others, move)+len(others)+step)%len(others)])
		}
	}
	return nil
}

// visitMistake goes to the nearest mistake in a direction, around the ends.
func (s *study) visitMistake(direction int) tea.Cmd {
	line := s.path()
	here, places := s.tree.At().Played()-s.floor.Played(), len(line)+1
	for step := 1; step < places; step++ {
		if i := (here + places + step*direction) % places; i < len(line) && s.analyst.isMistake(line[i]) {
			return s.visitBefore(line[i])
		}
	}
	return nil
}
