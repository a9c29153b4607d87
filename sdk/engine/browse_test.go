package engine_test

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/photo"
)

func filed(id, taken string, paths ...string) engine.Photo {
	p := halves(id, "sea", 1)
	p.Paths, p.Facts.Taken = paths, taken
	return p
}

func TestBrowse(t *testing.T) {
	e, _ := stocked(
		filed("noon", "2019-07-21T12:00:00", "/home/me/trip/z.jpg"),
		filed("dusk", "2019-07-21T20:00:00", "/home/me/trip/day/a.jpg", "/home/me/trip/copy.jpg"),
		filed("snow", "2020-01-02T09:00:00", "/home/me/trips/b.jpg"),
		filed("scan", "", `/home/me/old\c.jpg`),
	)
	for request, want := range map[engine.BrowseRequest]string{
		{}:                        "[snow dusk noon scan] [{2020-01 1 snow} {2019-07 2 dusk} {undated 1 scan}] [{/home/me/old 1 scan} {/home/me/trip 2 dusk} {/home/me/trips 1 snow}]",
		{Folder: "/home/me/trip"}: "[dusk noon] [{2019-07 2 dusk}] [{/home/me/trip/day 1 dusk}]",
		{Month: "2020"}:           "[snow] [{2020-01 1 snow}] [{/home/me/trips 1 snow}]",
		{Month: engine.Undated}:   "[scan] [{undated 1 scan}] [{/home/me/old 1 scan}]",
		{Folder: "/home/m"}:       "[] [] []",
	} {
		reply := must(e.Browse(request))
		if got := fmt.Sprint(reply.IDs, reply.Months, reply.Folders); got != want || slices.ContainsFunc(reply.Aspects, func(a float32) bool { return a != 0.5 }) {
			t.Errorf("%+v gave %s with aspects %v, want %s", request, got, reply.Aspects, want)
		}
	}
}

func TestSuggestionsFindSomething(t *testing.T) {
	e, _ := stocked(halves("a", "grass", 1), halves("b", "dog", 2))
	suggestions := must(e.Suggest())
	if !slices.Contains(suggestions, "dog") || slices.Contains(suggestions, "sky above water") {
		t.Errorf("suggested %q", suggestions)
	}
}

func TestSavedSearchesReplaceByName(t *testing.T) {
	e, _ := stocked(halves("a", "sea", 1))
	for _, saved := range []engine.SavedSearch{{Name: "x", Query: "sea"}, {Name: "y", Query: "dog"}, {Name: " x ", Query: "sky"}} {
		must(e.SaveSearch(saved))
	}
	must(e.ForgetSearch(engine.SavedSearch{Name: "y"}))
	if _, err := e.SaveSearch(engine.SavedSearch{Name: "z", Query: "sky above"}); err == nil {
		t.Error("a malformed query was saved")
	}
	if got := must(e.Searches()); !reflect.DeepEqual(got, []engine.SavedSearch{{Name: "x", Query: "sky"}}) {
		t.Errorf("saved %+v", got)
	}
}

func TestPagedIndexReadsLittleAndOutlastsAFault(t *testing.T) {
	var photos []engine.Photo
	for i := range 2000 {
		photos = append(photos, halves(fmt.Sprint(i), map[bool]string{true: "dog", false: "sea"}[i%700 == 0], 1))
	}
	whole, store := stocked(photos...)
	var saved bytes.Buffer
	must(0, whole.SaveIndex(&saved))
	pages := slices.Collect(slices.Chunk(saved.Bytes(), engine.PageSize))

	var (
		reads   atomic.Int32
		offline atomic.Bool
	)
	errOffline, paged := errors.New("offline"), engine.New(store)
	must(0, paged.LoadPagedIndex(saved.Len(), func(page int) ([]byte, error) {
		if offline.Load() {
			return nil, errOffline
		}
		reads.Add(1)
		return pages[page], nil
	}))
	offline.Store(true)
	if _, err := paged.Search(engine.SearchRequest{Query: "dog"}); !errors.Is(err, errOffline) {
		t.Errorf("offline, the error was %v", err)
	}
	offline.Store(false)
	if got := found(paged, "sky above dog"); got != "0 1400 700" || int(reads.Load()) > len(pages)/3 {
		t.Errorf("found %q from %d pages of %d", got, reads.Load(), len(pages))
	}
	if !reflect.DeepEqual(must(paged.Browse(engine.BrowseRequest{})), must(whole.Browse(engine.BrowseRequest{}))) {
		t.Error("the paged index lists other photos")
	}
}

func TestRestoreRefusesWhatItCannotRead(t *testing.T) {
	e, _ := stocked()
	for line, want := range map[string]string{
		`[]`: "not a Descry backup",
		`{"format":"descry-backup","version":2,"vocabulary":[]}`:            "upgrade Descry",
		`{"format":"descry-backup","version":1,"vocabulary":{"version":9}}`: "newer Descry",
	} {
		if err := e.RestoreHeader([]byte(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", line, err)
		}
	}
	if _, err := e.RestorePhoto([]byte(`{"id":"../x"}`)); err == nil {
		t.Error("an id that is no digest was taken")
	}
	if _, err := e.RestorePhoto([]byte(`{"id":"` + strings.Repeat("0", 64) + `","record":"AAAA"}`)); !errors.Is(err, photo.ErrDamaged) {
		t.Errorf("a damaged record gave %v", err)
	}
}
