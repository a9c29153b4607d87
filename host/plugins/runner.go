package plugins

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/descry-project/descry/host/plugins/registry"
	"github.com/descry-project/descry/host/plugins/sandbox"
	"github.com/descry-project/descry/host/plugins/supervisor"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/plugin"
	"github.com/descry-project/descry/sdk/plugin/archive"
	"github.com/descry-project/descry/sdk/plugin/detect"
	"github.com/descry-project/descry/sdk/plugin/manifest"
	"github.com/descry-project/descry/sdk/plugin/native"
)

// Platform is where this Descry runs, as a native plugin's manifest gives it.
const Platform = runtime.GOOS + "/" + runtime.GOARCH

// maxOutputs bounds all of a model's outputs, in bytes, used or not.
const maxOutputs = 64 << 20

// A runner is a detector that is ready for requests.
type runner interface {
	plugin.Handler
	Close()
}

func start(ctx context.Context, r registry.Registry, p *archive.Package) (runner, error) {
	if p.Kind == manifest.Wasm {
		cache := filepath.Join(r.Folder(p.Plugin), "compiled")
		opened, err := sandbox.Open(ctx, p.Contents[p.File], cache, p.Deadline())
		// The fault may lie in the cache.
		if err != nil && os.RemoveAll(cache) == nil {
			return sandbox.Open(ctx, p.Contents[p.File], cache, p.Deadline())
		}
		return opened, err
	}
	if p.Kind == manifest.Native && p.Platform != Platform {
		return nil, fmt.Errorf("it was built for %q, and this is %s", p.Platform, Platform)
	}
	path, err := r.Unpack(p)
	if err != nil {
		return nil, err
	}
	if p.Kind == manifest.Native {
		return &supervisor.Supervisor{Program: path, Limit: p.Deadline(), MaxReply: detect.MaxReplySize}, nil
	}
	program, err := supervisor.FindRuntime()
	if err != nil {
		return nil, fmt.Errorf("a model needs ONNX Runtime: %w", err)
	}
	// Each model has a process of its own, so that its crash costs no other anything.
	return modelRunner{&supervisor.Supervisor{Program: program, Limit: p.Deadline(), MaxReply: maxOutputs}, path}, nil
}

type modelRunner struct {
	*supervisor.Supervisor
	path string
}

func (m modelRunner) Handle(ctx context.Context, request plugin.Request) (plugin.Reply, error) {
	request.Infer = &plugin.Infer{Model: m.path}
	return m.Supervisor.Handle(ctx, request)
}

func run(ctx context.Context, r runner, job detect.Job, pixels *image.RGBA) (detect.Finding, error) {
	if skipped := job.Skipped(); skipped != nil {
		return *skipped, nil
	}
	request, err := job.Request(pixels)
	if err != nil {
		return detect.Finding{}, err
	}
	reply, err := r.Handle(ctx, request)
	if errors.Is(err, native.ErrCrashed) {
		err = errors.New("it crashed")
	}
	if err != nil {
		return detect.Finding{}, err
	}
	return job.Finding(reply, pixels.Rect.Size())
}

// Install adds a package that fits with the installed plugins, and that can start here.
// A native plugin is run, so the user must have agreed to trust it.
func Install(ctx context.Context, r registry.Registry, p *archive.Package, packed []byte) error {
	installed, err := r.List()
	if err != nil {
		return err
	}
	if _, err := archive.With(installed, p.Plugin); err != nil {
		return err
	}
	if err := r.Create(); err != nil {
		return err
	}
	if err := try(ctx, r, p); err != nil {
		if !slices.ContainsFunc(installed, func(other manifest.Plugin) bool { return other.SHA256 == p.SHA256 }) {
			// What is left is never loaded.
			_ = os.RemoveAll(r.Folder(p.Plugin))
		}
		return manifest.Fault{Plugin: p.Name, Cause: err}
	}
	return r.Add(p.Plugin, packed)
}

// try compiles a module, starts a program, or runs a model on a blank picture.
func try(ctx context.Context, r registry.Registry, p *archive.Package) error {
	if p.Kind == manifest.Vocabulary {
		return nil
	}
	started, err := start(ctx, r, p)
	if err != nil {
		return err
	}
	defer started.Close()
	if program, isNative := started.(*supervisor.Supervisor); isNative {
		return program.Start()
	}
	if p.Kind == manifest.ONNX {
		_, err = run(ctx, started, detect.Job{Plugin: p.Plugin, Record: new(photo.Record)}, image.NewRGBA(image.Rect(0, 0, 1, 1)))
	}
	return err
}
