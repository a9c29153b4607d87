package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"

	"github.com/descry-project/descry/host/indexer"
	"github.com/descry-project/descry/host/library"
	"github.com/descry-project/descry/host/server"
	"github.com/descry-project/descry/host/site"
	"github.com/descry-project/descry/host/walk"
	"github.com/descry-project/descry/web"
)

// usualPort stays the same from run to run, since a browser keeps a page's library under its address.
const usualPort = 7420

type serveCommand struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Photos to index and show."`
	libraryOption
	recogniserOption
	Port *uint16 `placeholder:"N" help:"The port on 127.0.0.1, or 0 for any. The default is 7420 if it is free."`
}

func (*serveCommand) Help() string {
	return `With a path or a library, the page shows that library, and can search while the photos are indexed. ` +
		`With neither, it keeps the photos that you drop on it in the browser.

Example:

    descry serve ~/Pictures`
}

func (c *serveCommand) Run(ctx context.Context, out *terminal) error {
	if web.App == nil {
		return site.ErrNoApp
	}
	roots, err := absolute(c.Paths, true)
	if err != nil {
		return err
	}
	listener, err := c.listen()
	if err != nil {
		return err
	}
	defer listener.Close()
	if len(roots) > 0 || c.Library != "" {
		return c.serveLibrary(ctx, out, listener, roots)
	}
	files, err := c.site(out, true)
	if err != nil {
		return err
	}
	return announceAndServe(ctx, out, listener, "", server.Handler(files, nil))
}

func (c *serveCommand) listen() (net.Listener, error) {
	if c.Port != nil {
		return server.Listen(*c.Port)
	}
	if listener, err := server.Listen(usualPort); err == nil {
		return listener, nil
	}
	return server.Listen(0)
}

func (c *serveCommand) serveLibrary(ctx context.Context, out *terminal, listener net.Listener, roots []string) (err error) {
	files, err := site.New(web.App, site.Options{API: server.APIPath})
	if err != nil {
		return err
	}
	open := library.Open
	if len(roots) > 0 {
		open = library.Create
	}
	opened, err := open(c.Library)
	if err != nil {
		return err
	}
	s := session{opened, opened.Engine()}
	api := server.NewAPI(opened, s.Engine)
	ctx, stop := context.WithCancel(ctx)
	var indexing sync.WaitGroup
	if len(roots) > 0 {
		api.Report(func(p *server.Progress) { p.Indexing = true })
		indexing.Go(func() { c.index(ctx, out, s, api, roots) })
	}
	err = announceAndServe(ctx, out, listener, "#token="+api.Token, server.Handler(files, api))
	stop()
	indexing.Wait()
	return errors.Join(err, s.close(out))
}

// index reports to both the terminal and the page. Whatever befalls it, the library is still served.
func (c *serveCommand) index(ctx context.Context, out *terminal, s session, api *server.API, roots []string) {
	defer api.Report(func(p *server.Progress) { p.Indexing = false })
	notice := func(line string) {
		out.note("%s", line)
		api.Report(func(p *server.Progress) { p.Notice = line })
	}
	analyser, err := c.analyser(notice)
	if err != nil {
		notice(fmt.Sprintf("Nothing was indexed: %v.", err))
		return
	}
	defer analyser.Close()
	skips, progress := skipList{out: out}, out.progress("files")
	tally, err := s.index(ctx, indexer.Indexer{
		Library: s.library, Analyser: analyser,
		Progress: func(done, total int) {
			progress(done, total)
			api.Report(func(p *server.Progress) { p.Done, p.Total = done, total })
		},
		Skipped: func(skip walk.Skip) {
			if skips.add(skip); !skip.Litter {
				api.Report(func(p *server.Progress) { p.Failures = append(p.Failures, skip) })
			}
		},
	}, roots)
	if err != nil {
		notice(fmt.Sprintf("Indexing ended early: %v.", err))
		return
	}
	skips.finish()
	out.note("%s", summary(tally))
}

func announceAndServe(ctx context.Context, out *terminal, listener net.Listener, fragment string, handler http.Handler) error {
	out.note("Open this address in your browser. Ctrl-C stops the server.")
	out.print("http://%s/%s", listener.Addr(), fragment)
	if err := out.flush(); err != nil {
		return err
	}
	return server.Serve(ctx, listener, handler)
}
