// Descry labels the regions of photos, and finds photos by what is where.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"
)

const description = `Descry labels the regions of your photos, and finds them by what is where. No photo leaves this machine.

Examples:

    descry index ~/Pictures
    descry search "water in the bottom half, no people"
    descry serve ~/Pictures

The exit code is 0 for success, 1 when a search matches nothing, and 2 for an error.`

type commands struct {
	Index    indexCommand    `cmd:"" help:"Add photos to the library, and bring it up to date."`
	Search   searchCommand   `cmd:"" help:"Find photos by a query, examples or a sketch."`
	Annotate annotateCommand `cmd:"" help:"Label photos, without a library."`
	Show     showCommand     `cmd:"" help:"Show a photo of the library, with your edits."`
	Label    labelCommand    `cmd:"" help:"Confirm, reject or replace a label."`
	Teach    teachCommand    `cmd:"" help:"Teach a new concept from a few example regions."`
	Define   defineCommand   `cmd:"" help:"Make a word stand for a query."`
	Rename   renameCommand   `cmd:"" help:"Rename a label, or merge it into another."`
	Forget   forgetCommand   `cmd:"" help:"Remove a word that you defined or taught, or a merge."`
	Words    wordsCommand    `cmd:"" help:"List what the library holds, and your own words."`
	Eval     evalCommand     `cmd:"" help:"Measure search against a file of queries and answers."`
	Bayes    bayesCommand    `cmd:"" help:"Ask a Bayesian network for the probabilities of a variable."`
	Ontology ontologyCommand `cmd:"" help:"Import, export and question fuzzy ontologies."`
	Backup   backupCommand   `cmd:"" help:"Write the whole library to one file."`
	Restore  restoreCommand  `cmd:"" help:"Merge a backup into the library."`
	Serve    serveCommand    `cmd:"" help:"Show the browser app on this machine."`
	Site     siteCommand     `cmd:"" help:"Write the browser app, or a gallery of your photos, as static files."`
	Plugin   pluginCommand   `cmd:"" help:"Write, install and remove plugins."`
	Model    modelCommand    `cmd:"" help:"Manage the deep recogniser's model."`

	Version kong.VersionFlag `help:"Print the version."`
}

// An exitError ends the program with its code, and has no more to say.
type exitError int

const (
	errNoMatch  exitError = 1
	errReported exitError = 2
)

func (exitError) Error() string { return "exit" }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the program at once.
	context.AfterFunc(ctx, stop)
	out := newTerminal()
	err := errors.Join(run(ctx, out, os.Args[1:]), out.flush())
	code, reported := errors.AsType[exitError](err)
	if err != nil && !reported {
		out.note("descry: %v", err)
		code = errReported
	}
	os.Exit(int(code))
}

func run(ctx context.Context, out *terminal, args []string) error {
	parser := kong.Must(new(commands),
		kong.Name("descry"), kong.Description(description), kong.Vars{"version": "descry " + version()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true, WrapUpperBound: 110}),
		kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(out))
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		out.note("descry: %v (see --help)", err)
		return errReported
	}
	return command.Run()
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
