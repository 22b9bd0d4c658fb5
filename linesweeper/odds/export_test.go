package odds

import "context"

// withoutSearch makes a short line go the way of a long one, so that estimates
// can be held against exact values.
var withoutSearch = effort{playouts: fullEffort.playouts}

func (l Line) AdviseWithoutSearch(ctx context.Context) Advice {
	advice, _ := l.evaluator(ctx, withoutSearch).advise()
	return advice
}

func (l Line) JudgeWithoutSearch(ctx context.Context, choice int) Judgement {
	return l.evaluator(ctx, withoutSearch).judge(choice)
}

// AdviseWithin cuts the search short after a given amount of work.
func (l Line) AdviseWithin(ctx context.Context, work int) Advice {
	advice, _ := l.evaluator(ctx, effort{search: work, playouts: 1000}).advise()
	return advice
}
