package records_test

import (
	"errors"
	"testing"

	"dropline/logs/records"
)

func TestTwoWindowsKeepTheirOwnGames(t *testing.T) {
	f := newFolder(t)
	first, second := f.NewSlot(), f.NewSlot()
	f.must(first.Save(round("Ada", 0)))
	f.must(second.Save(round("Bo", 0)))
	if open := f.saved(); len(open) != 0 {
		t.Fatalf("games that are open were offered: %+v", open)
	}
	first.Release()
	f.must(second.Finish(round("Bo", 1)))
	left := f.saved()
	if len(left) != 1 || left[0].Player != "Ada" {
		t.Fatalf("the saves are %+v, want Ada's", left)
	}
	claimed, _, err := f.Claim(left[0].ID, anyGame)
	f.must(err)
	defer claimed.Release()
	if _, _, err := f.Claim(left[0].ID, anyGame); !errors.Is(err, records.ErrGone) {
		t.Errorf("a second window's claim gives %v", err)
	}
}

func TestAGameThatWasRecordedCannotBeContinued(t *testing.T) {
	f := newFolder(t)
	slot := f.NewSlot()
	f.must(slot.Save(round("Ada", 0)))
	slot.Release()
	id := f.saved()[0].ID
	save := f.read("saves/" + id + ".json")
	f.must(slot.Finish(round("Ada", 0)))
	f.write("saves/"+id+".json", save) // As if the program had died before deleting it.
	if _, _, err := f.Claim(id, anyGame); !errors.Is(err, records.ErrGone) || len(f.saved()) != 0 {
		t.Errorf("the claim gives %v and leaves %+v", err, f.saved())
	}
}
