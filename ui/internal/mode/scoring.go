package mode

import (
	"fmt"
	"strings"

	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
)

// Scoring is a series' own way to count what its player does, and to store it. It serves
// one page, and is called from Update and Draw.
type Scoring interface {
	// Start returns the request for the first puzzle, and its story if it was begun before.
	Start(*Trainer, Known) (Request, records.Story)
	// Next returns the request that follows one.
	Next(Request) Request
	// Score is called at each slip, at a puzzle's end, and when the page is left.
	Score(Try) (_ records.Attempt, store bool)
	// Report changes nothing.
	Report(Try) Report
}

// Report is what the page says of a try. Any part may be empty.
type Report struct {
	// Aside goes in the header, and Status under the board. Both are styled.
	Aside  []string
	Status string
	// Next names the key that goes on, if "next" or "done" would not do.
	Next string
	// AtStake says that a hint would cost rating, and so has to be confirmed.
	AtStake bool
	// Reread offers a key that goes back to the start of the series.
	Reread bool
	// Copy is a result for the clipboard, and Parting the same for the terminal at exit.
	Copy, Parting string
}

// Unrated is the plainest Scoring, which the others embed. It asks for puzzles near the
// player's rating, and stores each once: at its first slip, so that leaving takes nothing
// back, or else at its end.
type Unrated struct {
	trainer  *Trainer
	rating   int
	attempts int // behind the rating
}

// Start asks by the latest rating.
func (s *Unrated) Start(t *Trainer, known Known) (Request, records.Story) {
	rated := known.History.RatedAttempts(known.Player.Name, t.Kind)
	*s = Unrated{trainer: t, rating: t.FirstRating, attempts: len(rated)}
	if len(rated) > 0 {
		s.rating = rated[len(rated)-1].Rating
	}
	return Request{Seed: t.Env.NewSeed(), Rating: s.rating}, ""
}

// Next goes on with the same seed.
func (s *Unrated) Next(last Request) Request {
	return Request{Seed: last.Seed, Number: last.Number + 1, Rating: s.rating}
}

// Score stores a puzzle the first time that there is something to tell.
func (s *Unrated) Score(try Try) (_ records.Attempt, store bool) {
	return try.Attempt, !try.Stored && !try.Left
}

// Report says which puzzle this is, and how it ended.
func (s *Unrated) Report(try Try) Report {
	report := Report{Aside: practiceAside(), Status: verdict(try)}
	if try.Length > 0 {
		report.Aside = []string{fmt.Sprintf("%d of %d", try.Number+1, try.Length)}
	}
	return report
}

// HowRated is for the help of a puzzle.
const HowRated = "Your rating rises if you solve a puzzle with no wrong move or hint, and otherwise falls. A rated puzzle " +
	"that you leave comes back. Lessons, the daily puzzle, your mistakes, and seeded or chosen puzzles are not rated."

func practiceAside() []string { return []string{draw.Accent.Render("practice")} }

// verdict says how a puzzle ended. It is "" until then.
func verdict(try Try) string {
	story := string(try.Attempt.Story)
	switch {
	case !try.Over() || story == "":
		return ""
	case strings.HasSuffix(story, string(records.Wrong)):
		return draw.BadBadge.Render(" Not this time ")
	default:
		return draw.Good.Render(" Solved ") + " " + howSolved(try.Attempt)
	}
}

func howSolved(attempt records.Attempt) string {
	var slips []string
	if attempt.Misses > 0 {
		slips = append(slips, game.Count(attempt.Misses, "wrong move"))
	}
	if attempt.Assisted {
		slips = append(slips, game.Count(max(1, attempt.Story.Count(records.Hint)), "hint"))
	}
	if slips == nil {
		return "at the first try"
	}
	return "after " + strings.Join(slips, " and ")
}

// Rated returns the scoring of a game's main series. Any other could be chosen for being easy.
func (t *Trainer) Rated() Scoring {
	if t.Env.Seed != nil { // A seed prints the answers.
		return &Unrated{}
	}
	return &rated{}
}

type rated struct {
	Unrated
	change int // that the last puzzle made in the rating
}

// Start asks by nothing but what is stored, so a puzzle that is left comes back, however
// the program ends.
func (s *rated) Start(t *Trainer, known Known) (Request, records.Story) {
	request, story := s.Unrated.Start(t, known)
	if t.Env.DataDir != "" {
		request.Seed = SeedOf(t.player())
		request.Number = s.attempts
	}
	return request, story
}

func (s *rated) Score(try Try) (_ records.Attempt, store bool) {
	attempt, store := s.Unrated.Score(try)
	if !store {
		return attempt, false
	}
	elo := s.trainer.Elo
	expected := try.Guessable + (1-try.Guessable)*elo.Expected(s.rating, attempt.Difficulty)
	points := 0.0
	if attempt.Solved {
		points = 1
	}
	attempt.Rating = elo.After(s.rating, s.attempts, points, expected)
	s.change = attempt.Rating - s.rating
	s.rating = attempt.Rating
	s.attempts++
	return attempt, true
}

func (s *rated) Report(try Try) Report {
	report := s.Unrated.Report(try)
	if try.Stored {
		report.Aside = RatingAside(s.rating, s.change)
	} else {
		report.Aside = RatingAside(s.rating, 0)
		report.AtStake = try.Puzzle != nil && s.trainer.Env.DataDir != ""
	}
	return report
}

// RatingAside returns a rating, and its last change if any, for a header.
func RatingAside(rating, change int) []string {
	aside := []string{draw.Faint.Render("rating ") + draw.Strong.Renderf("%d", rating)}
	if change != 0 {
		aside = append(aside, draw.Accent.Renderf(" %+d", change))
	}
	return aside
}

// DailyScoring returns the scoring of the daily puzzle of a date. That is stored again as
// its story goes on, and once it has been finished it is only practice.
func DailyScoring(date string) Scoring { return &daily{date: date} }

type daily struct {
	Unrated
	date    string
	streak  int              // with this day in it
	counted *records.Attempt // nil unless it was finished before
}

func (s *daily) Start(t *Trainer, known Known) (Request, records.Story) {
	request, story := s.Unrated.Start(t, known)
	s.streak = known.Player.Calendar.StreakAfter(s.date)
	switch earlier := known.Player.Calendar.On(s.date).Puzzle; {
	case earlier == nil:
	case earlier.Unfinished:
		story = earlier.Story.Without(records.Right)
	default:
		s.counted = earlier
	}
	return request, story
}

func (s *daily) Score(try Try) (_ records.Attempt, store bool) {
	try.Attempt.Daily = s.date
	return try.Attempt, s.counted == nil && !try.Left
}

func (s *daily) Report(try Try) Report {
	report := Report{Status: verdict(try)}
	result := try.Attempt
	result.Daily = s.date
	if s.counted != nil {
		report.Aside = practiceAside()
		result = *s.counted
	}
	if try.Over() {
		report.Copy = Share(result, s.streak, s.trainer.Env.Terminal.ASCII)
		report.Parting = Share(result, s.streak, true)
	}
	return report
}

// Share returns a daily puzzle's result for others to see. It names no move.
func Share(attempt records.Attempt, streak int, ascii bool) string {
	headline := fmt.Sprintf("dropline puzzle %s: rated %d", attempt.Daily, attempt.Difficulty)
	if streak > 1 {
		headline += fmt.Sprint(", streak ", streak)
	}
	return headline + "\n" + strings.TrimSpace(strip(attempt.Story, ascii)+" solved "+howSolved(attempt))
}

// strip tells a story in a square a step, and a group of them a move.
func strip(story records.Story, ascii bool) string {
	right, wrong, hint := string(records.Right), string(records.Wrong), string(records.Hint)
	squares := strings.NewReplacer(right, "🟩 ", wrong, "🟥", hint, "🟨")
	if ascii {
		squares = strings.NewReplacer(right, "[#] ", wrong, "[x]", hint, "[?]")
	}
	return strings.TrimSpace(squares.Replace(string(story)))
}
