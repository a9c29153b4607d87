package main

import (
	"context"
	"errors"

	"github.com/descry-project/descry/host/gallery"
	"github.com/descry-project/descry/host/plugins/registry"
	"github.com/descry-project/descry/host/site"
	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/web"
)

type siteCommand struct {
	Out string `arg:"" help:"A folder that is new, is empty, or holds an earlier site."`
	recogniserOption
	NoPlugins bool `help:"Leave your installed plugins out of the app."`
	// Unlike elsewhere, DESCRY_LIBRARY does not stand in: no photo is published unless it is asked for here.
	Library   string `placeholder:"L" help:"Publish this library's photos as a read-only gallery."`
	Title     string `help:"The gallery's title."`
	Only      string `placeholder:"QUERY" help:"Publish only the photos that this query finds."`
	Folders   bool   `help:"Publish the folders below the one that all the photos share."`
	Positions bool   `help:"Publish where the photos were taken."`
	Originals bool   `help:"Publish the original files, with all that their metadata holds."`
}

func (*siteCommand) Help() string {
	return `Any static host can serve the site, under any path. Without --library it holds the app, the model and your plugins, and none of your photos.

With --library it is a gallery that visitors can search. It holds reduced pictures, labels, file names, dates, captions and keywords, ` +
		`but no position, folder or original file unless you ask.

Examples:

    descry site public
    descry site public --library photos.sqlite --only "no people" --title "Landscapes"`
}

func (c *siteCommand) Run(ctx context.Context, out *terminal) error {
	if c.Library != "" {
		return libraryOption{c.Library}.withSession(out, func(s session) error { return c.publish(ctx, out, s) })
	}
	if c.Title != "" || c.Only != "" || c.Folders || c.Positions || c.Originals {
		return errors.New("name the gallery's library with --library")
	}
	files, err := c.site(out, !c.NoPlugins)
	if err != nil {
		return err
	}
	if err := files.Write(c.Out); err != nil {
		return err
	}
	out.note("Wrote %s to %s.", count(len(files), "file"), c.Out)
	return nil
}

func (c *siteCommand) publish(ctx context.Context, out *terminal, s session) error {
	files, err := site.New(web.App, site.Options{Gallery: true, Title: c.Title})
	if err != nil {
		return err
	}
	plugins, err := registry.Default().List()
	if err != nil {
		return err
	}
	if err := c.noteReading(out, s); err != nil {
		return err
	}
	options := gallery.Options{Only: c.Only, Positions: c.Positions, Folders: c.Folders, Originals: c.Originals}
	published, err := gallery.New(s.library, s.Engine, plugins, options)
	if err != nil {
		return err
	}
	if err := files.Write(c.Out); err != nil {
		return err
	}
	folder := site.NewGalleryFolder(c.Out)
	if err := published.Write(ctx, folder, out.progress("photos")); err != nil {
		return err
	}
	if err := folder.Sweep(); err != nil {
		return err
	}
	out.note("Wrote a gallery of %s to %s.", count(published.Len(), "photo"), c.Out)
	return nil
}

// noteReading says where --only is not taken at its word, since that decides what becomes public.
func (c *siteCommand) noteReading(out *terminal, s session) error {
	if c.Only == "" {
		return nil
	}
	reply, err := s.Search(engine.SearchRequest{Query: c.Only, Limit: 1})
	if err != nil || reply.Reading == nil {
		return err
	}
	for _, note := range reply.Reading.Notes {
		out.note("%s", note.Message)
	}
	return nil
}

// site gathers the app that analyses photos in the browser.
func (o recogniserOption) site(out *terminal, withPlugins bool) (site.Site, error) {
	if web.App == nil {
		return nil, site.ErrNoApp
	}
	analyser, err := o.analyser(out.notice)
	if err != nil {
		return nil, err
	}
	options := site.Options{Model: analyser.Graph()}
	if withPlugins {
		var others []string
		if options.Plugins, others, err = site.Portable(registry.Default()); err != nil {
			return nil, err
		}
		for _, p := range options.Plugins {
			out.note("The site carries the plugin %q.", p.Name)
		}
		for _, name := range others {
			out.note("The plugin %q cannot run in a browser, and is left out.", name)
		}
	}
	return site.New(web.App, options)
}
