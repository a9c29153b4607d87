package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/descry-project/descry/host/backup"
	"github.com/descry-project/descry/host/library"
)

type backupCommand struct {
	File string `arg:"" help:"The file to write, which must not exist yet."`
	libraryOption
}

func (*backupCommand) Help() string {
	return `The file holds the labels, thumbnails, edits, words and saved searches, and none of the photos' own files. ` +
		`The browser app and descry restore both read it.

Example:

    descry backup photos.descry`
}

func (c *backupCommand) Run(ctx context.Context, out *terminal) error {
	opened, err := library.Open(c.Library)
	if err != nil {
		return err
	}
	defer opened.Close()
	file, err := os.OpenFile(c.File, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	tally, err := backup.Write(ctx, file, opened)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(c.File))
	}
	return reportCarried(out, tally, "Wrote %s to %s.", c.File)
}

type restoreCommand struct {
	File string `arg:"" help:"A backup, from descry backup or from the browser app."`
	libraryOption
}

func (*restoreCommand) Help() string {
	return `The backup is merged into the library, which loses nothing. Then index your photos: ` +
		`they are recognised by their content, wherever they now lie, and are not analysed again.

Example:

    descry restore photos.descry`
}

func (c *restoreCommand) Run(ctx context.Context, out *terminal) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	opened, err := library.Create(c.Library)
	if err != nil {
		return err
	}
	s := session{opened, opened.Engine()}
	tally, err := backup.Restore(ctx, file, opened)
	if err == nil {
		_, err = s.Relearn()
	}
	if err := errors.Join(err, s.close(out)); err != nil {
		return fmt.Errorf("cannot restore %s: %w", c.File, err)
	}
	return reportCarried(out, tally, "Restored %s from %s.", c.File)
}

func reportCarried(out *terminal, tally backup.Tally, format, file string) error {
	for _, failure := range tally.Failures {
		out.note("Left out: %v", failure)
	}
	out.note(format, count(tally.Photos, "photo"), file)
	if len(tally.Failures) > 0 {
		return errReported
	}
	return nil
}
