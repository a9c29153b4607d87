package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/descry-project/descry/host/indexer"
	"github.com/descry-project/descry/host/library"
	"github.com/descry-project/descry/host/walk"
)

type indexCommand struct {
	Paths []string `arg:"" name:"path" help:"Files or folders."`
	libraryOption
	recogniserOption
	jsonOption
	Prune   bool `help:"Take every missing file for deleted, even on a drive that may be unplugged, and erase the records of deleted photos that have no edits."`
	Verbose bool `short:"v" help:"List every skipped file, and not just the first of each kind."`
}

func (*indexCommand) Help() string {
	return `Only new and changed files are read, and a run that was stopped resumes. Your photos are never written to.

Examples:

    descry index ~/Pictures
    descry index /mnt/archive --library archive.sqlite`
}

func (c *indexCommand) Run(ctx context.Context, out *terminal) error {
	roots, err := absolute(c.Paths, !c.Prune)
	if err != nil {
		return err
	}
	analyser, err := c.analyser(out.notice)
	if err != nil {
		return err
	}
	defer analyser.Close()
	opened, err := library.Create(c.Library)
	if err != nil {
		return err
	}
	s, skips := session{opened, opened.Engine()}, skipList{out: out, all: c.Verbose}
	x := indexer.Indexer{Library: opened, Analyser: analyser, Prune: c.Prune, Progress: out.progress("files"), Skipped: skips.add}
	if c.JSON {
		// A failure to print is reported when the results are flushed.
		x.Skipped = func(skip walk.Skip) { _ = out.printJSON(skip) }
	}
	tally, err := s.index(ctx, x, roots)
	if err := errors.Join(err, s.close(out)); err != nil {
		return err
	}
	skips.finish()
	if out.note("%s", summary(tally)); c.JSON {
		err = out.printJSON(tally)
	}
	if err == nil && tally.Unreadable > 0 && tally.Analysed+tally.Relinked+tally.Unchanged+tally.Removed == 0 {
		return errReported
	}
	return err
}

// index also brings the taught concepts and the search index up to date, so that the next search need not.
func (s session) index(ctx context.Context, x indexer.Indexer, roots []string) (indexer.Tally, error) {
	if err := errors.Join(s.Sync(), s.library.Invalidate(s.Damaged())); err != nil {
		return indexer.Tally{}, err
	}
	tally, err := x.Run(ctx, roots)
	if err == nil {
		_, err = s.Relearn()
	}
	if err == nil {
		err = s.Sync()
	}
	return tally, err
}

func absolute(paths []string, mustExist bool) ([]string, error) {
	roots := make([]string, len(paths))
	for i, path := range paths {
		_, err := os.Stat(path)
		if err != nil && (mustExist || path == "") {
			return nil, fmt.Errorf("cannot read %q: %s; the library is unchanged", path, walk.Failure(path, err).Cause)
		}
		if roots[i], err = filepath.Abs(path); err != nil {
			return nil, err
		}
	}
	return roots, nil
}

func summary(t indexer.Tally) string {
	var parts []string
	for _, part := range []struct {
		count int
		fate  string
	}{
		{t.Analysed, "analysed"}, {t.Relinked, "moved or copied"}, {t.Unchanged, "unchanged"}, {t.Removed, "removed"}, {t.Text, "with text about photos"},
		{t.Unreadable, "unreadable"}, {t.Skipped, "skipped"}, {t.Offline, "missing but kept, in case a drive is unplugged (--prune removes them)"},
	} {
		if part.count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", part.count, part.fate))
		}
	}
	if len(parts) == 0 {
		return "No photos were found."
	}
	return "Files: " + strings.Join(parts, ", ") + "."
}

// A skipList names every fault, and enough of the other skipped files not to bury the faults.
type skipList struct {
	out    *terminal
	all    bool
	causes map[string]int
}

const listedForEachCause = 20

func (l *skipList) add(skip walk.Skip) {
	if skip.Fault {
		l.out.note("cannot read %s: %s", skip.Path, skip.Cause)
		return
	}
	if l.causes == nil {
		l.causes = map[string]int{}
	}
	if l.causes[skip.Cause]++; l.all || l.causes[skip.Cause] <= listedForEachCause {
		l.out.note("skipped %s: %s", skip.Path, skip.Cause)
	}
}

func (l *skipList) finish() {
	for _, cause := range slices.Sorted(maps.Keys(l.causes)) {
		if more := l.causes[cause] - listedForEachCause; more > 0 && !l.all {
			l.out.note("skipped %d more (`descry index --verbose` lists them): %s", more, cause)
		}
	}
}
