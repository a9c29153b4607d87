package main

import (
	"github.com/descry-project/descry/host/site"
	"github.com/descry-project/descry/web"
)

type siteCommand struct {
	Out string `arg:"" help:"A folder that is new, is empty, or holds an earlier site."`
	recogniserOption
}

func (*siteCommand) Help() string {
	return `The site holds the app and the model, and none of your photos. Any static host can serve it, under any path.

Example:

    descry site public`
}

func (c *siteCommand) Run(out *terminal) error {
	files, err := c.site(out)
	if err != nil {
		return err
	}
	if err := files.Write(c.Out); err != nil {
		return err
	}
	out.note("Wrote %s to %s.", count(len(files), "file"), c.Out)
	return nil
}

// site gathers the app that analyses photos in the browser.
func (o recogniserOption) site(out *terminal) (site.Site, error) {
	if web.App == nil {
		return nil, site.ErrNoApp
	}
	analyser, err := o.analyser(out.notice)
	if err != nil {
		return nil, err
	}
	return site.New(web.App, analyser.Graph(), "")
}
