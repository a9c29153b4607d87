package main

import (
	"context"

	"github.com/descry-project/descry/host/model"
)

type modelCommand struct {
	Install modelInstallCommand `cmd:"" help:"Fetch the model from huggingface.co, or copy it from a folder."`
}

type modelInstallCommand struct {
	From string `placeholder:"DIR" help:"A folder that holds the model's published file. The network is then not used."`
}

func (*modelInstallCommand) Help() string {
	return `The file is checked against its SHA-256, and a download that was cut short resumes. It is kept in your cache folder, or in $DESCRY_CACHE.`
}

func (c *modelInstallCommand) Run(ctx context.Context, out *terminal) error {
	progress := out.progress("MiB")
	path, err := model.Install(ctx, model.Source{Folder: c.From, Progress: func(done, total int64) { progress(int(done>>20), int(total>>20)) }})
	if err == nil {
		out.note("The model is installed at %s.", path)
	}
	return err
}
