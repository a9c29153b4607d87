// Package analyser turns photo files into records, with the best recogniser that works here.
package analyser

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/descry-project/descry/host/backbone"
	"github.com/descry-project/descry/host/decode"
	"github.com/descry-project/descry/host/model"
	"github.com/descry-project/descry/host/plugins"
	"github.com/descry-project/descry/host/plugins/registry"
	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/photo"
)

// ErrNoDeep means that the deep recogniser was asked for by name and cannot run. No other photo would fare better.
var ErrNoDeep = errors.New("cannot use the deep recogniser")

// An Analyser is safe for concurrent use.
type Analyser struct {
	// Detectors are the user's plugins, which follow the recogniser.
	Detectors *plugins.Detectors

	wanted photo.Recogniser
	notice func(string)
	deep   atomic.Bool
	graph  string

	start    sync.Once
	backbone *backbone.Backbone
	startErr error
}

// New prepares the wanted recogniser. With none wanted, that is the deep one where it
// works, and otherwise the classic one, after one call of notice to say why.
func New(wanted photo.Recogniser, notice func(string)) (*Analyser, error) {
	a := &Analyser{Detectors: plugins.Open(registry.Default(), notice), wanted: wanted, notice: notice}
	if wanted == photo.Classic {
		return a, nil
	}
	a.deep.Store(true)
	var err error
	if a.graph, err = model.Path(); err != nil {
		a.graph, err = "", a.fallBack(err)
	}
	return a, err
}

func (a *Analyser) fallBack(cause error) error {
	if errors.Is(cause, model.ErrNotInstalled) {
		cause = fmt.Errorf("%w; `descry model install` fetches it", cause)
	}
	if a.wanted == photo.Deep {
		return fmt.Errorf("%w: %w", ErrNoDeep, cause)
	}
	if a.deep.Swap(false) {
		a.notice(fmt.Sprintf("Using the classic recogniser, which is less accurate: %v.", cause))
	}
	return nil
}

// Graph is the path of the deep recogniser's model, or empty where the classic recogniser is in use.
func (a *Analyser) Graph() string { return a.graph }

// Outdates reports whether a record's maker should give way to this analyser.
// A deep record gives way to a classic one only where that was asked for by name.
func (a *Analyser) Outdates(recogniser photo.Recogniser, model string) bool {
	if a.deep.Load() {
		return model != annotate.Model(photo.Deep)
	}
	return model != annotate.Model(photo.Classic) && (recogniser != photo.Deep || a.wanted == photo.Classic)
}

// File analyses the bytes of a photo file, and also returns its pixels at working size.
func (a *Analyser) File(ctx context.Context, content []byte) (record *photo.Record, decoded *decode.Photo, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a fault in Descry stopped the analysis: %v", cause)
		}
	}()
	if decoded, err = decode.File(ctx, content, annotate.WorkingSide); err != nil {
		return nil, nil, err
	}
	pixels := engine.Pixels{Image: decoded.Image, Width: decoded.Width, Height: decoded.Height}
	var outputs map[string][]float32
	if a.deep.Load() {
		if outputs, err = a.runBackbone(ctx, pixels); errors.Is(err, backbone.ErrUnavailable) && ctx.Err() == nil {
			err = a.fallBack(err)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	record, err = pixels.Analyse(outputs)
	return record, decoded, err
}

// runBackbone starts the runtime at the first photo, so that a run with nothing to analyse never waits for it.
func (a *Analyser) runBackbone(ctx context.Context, pixels engine.Pixels) (map[string][]float32, error) {
	a.start.Do(func() { a.backbone, a.startErr = backbone.Open(ctx, a.graph) })
	if a.startErr != nil {
		return nil, a.startErr
	}
	input := pixels.BackboneInput()
	return a.backbone.Run(ctx, input.Width, input.Height, input.Pixels)
}

// Close ends the runtime's and the plugins' processes. No call of File may be under way.
func (a *Analyser) Close() {
	a.Detectors.Close()
	if a.backbone != nil {
		a.backbone.Close()
	}
}
