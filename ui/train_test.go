package ui_test

import (
	"testing"

	"dropline/connectn/board"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/connectn"
	"dropline/ui/internal/screen"
)

// In planNext, column 5 begins a plan.
const planNext = "444443345357"

func atTraining(moves string) start {
	return func(_ *screen.Env, modes mode.Games) screen.Route {
		position, err := board.Parse(board.Standard(), moves)
		if err != nil {
			return screen.Quit{Err: err}
		}
		return mode.Of[*connectn.Mode](modes).Train(position)
	}
}

// followHints asks for a hint and drops where it aims, until a text is on the screen.
func (p *player) followHints(until string) *player {
	p.tb.Helper()
	for moves := 0; moves < 21 && !p.shows(until); moves++ {
		p.press("h ")
	}
	return p.sees(until)
}

func TestASlipInTrainingIsTakenBackAndComesBack(t *testing.T) {
	options, now := saving(t)
	play(t, options, atMenu).press(toTraining).sees("Defence: loose", "0 slips").
		press("4").sees("Column 4 is the move", "[O]").
		press("1").sees("Taken back").seesNo("[X]").
		press("h").sees("Hint: column 4", "Play 4, the only move").quit()
	play(t, options, atProgress).press("r").sees("ConnectN training", "4 1 for 1 move loose")

	play(t, options, atMenu).press(toTraining).sees("1 slip").press("44").quit()
	play(t, options, atMenu).press(toTraining).sees("0 slips").quit()
	*now = now.AddDate(0, 0, 3)
	play(t, options, atMenu).press(toTraining).sees("1 slip")
	options.Name = "Bo"
	play(t, options, atMenu).press(toTraining).sees("0 slips")
}

func TestAPlanInTrainingIsCarriedOutOrSkipped(t *testing.T) {
	play(t, screen.Options{}, atTraining(planNext)).resize(120, 40).seesNo("skip").
		press("2").sees("keeps the win").press("u").seesNo("take it back").
		press("5").sees("A plan holds!", "Win if you can", "▸").
		followHints("Won").sees("unaided to the", "0 slips").
		press("\nh n").sees("Won", "unaided for 0", "1 slip")
}

func TestTrainingSaysWhenAPositionIsNotWon(t *testing.T) {
	play(t, screen.Options{}, atTraining("34")).sees("cannot force a win")
}

func TestAHintInAGameCountsRepliesAndThenKeepsToItsPlan(t *testing.T) {
	play(t, screen.Options{}, atPosition(6, 7, 4, "44444334")).resize(120, 40).press("h").sees("Play 3. Five of O's")
	p := play(t, screen.Options{}, atPosition(6, 7, 4, planNext)).resize(120, 40).press("h").sees("Win if you can")
	p.press(" 5h").sees("Column 3 wins", "play 3").press(" 6h").sees("Column 7 wins", "play 7")
}

func TestALongPlanIsAnnouncedWithAllItsRules(t *testing.T) {
	play(t, seven, atTraining("")).followHints("A plan holds!").sees("1. Win", "6. Else").seesNo("reads on")
}
