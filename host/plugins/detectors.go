// Package plugins runs the installed plugins' detectors on the host. A detector's
// fault costs only its own labels on that photo.
package plugins

import (
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"sync"

	"github.com/descry-project/descry/host/plugins/registry"
	"github.com/descry-project/descry/host/plugins/sandbox"
	"github.com/descry-project/descry/host/plugins/supervisor"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/plugin/archive"
	"github.com/descry-project/descry/sdk/plugin/detect"
	"github.com/descry-project/descry/sdk/plugin/manifest"
)

// listedFailures is how many of one plugin's failures are told singly.
const listedFailures = 10

// Detectors is the installed detectors, for the length of one run. It is safe for concurrent use.
type Detectors struct {
	Set      manifest.Set
	registry registry.Registry
	notice   func(string)
	byName   map[string]*detector
}

// A detector starts at its first photo, so that a run with nothing for it never waits.
type detector struct {
	starting sync.Once
	runner   runner

	mutex    sync.Mutex
	strikes  detect.Strikes
	failures int
}

// Open reads the list of plugins. Whatever goes wrong, then or later, is told to notice.
func Open(r registry.Registry, notice func(string)) *Detectors {
	installed, err := r.List()
	if err != nil {
		notice(fmt.Sprintf("No plugin is in use: %v.", err))
	}
	set, faults := manifest.NewSet(installed)
	for _, fault := range faults {
		notice(fmt.Sprintf("Plugin %q is not in use: %v.", fault.Plugin, fault.Cause))
	}
	d := &Detectors{set, r, notice, map[string]*detector{}}
	for _, p := range set.Detectors() {
		d.byName[p.Name] = new(detector)
	}
	return d
}

// Wants reports whether a detector that is still in use has yet to see a photo.
func (d *Detectors) Wants(earlier detect.Findings) bool {
	for _, p := range earlier.Lacking(d.Set) {
		if !d.byName[p.Name].isOut() {
			return true
		}
	}
	return false
}

// Run shows a photo, at working size, to each detector that has not seen it, and returns their findings.
func (d *Detectors) Run(ctx context.Context, name string, pixels *image.RGBA, record *photo.Record, earlier detect.Findings) detect.Findings {
	fresh, all := detect.Findings{}, detect.Findings{}
	maps.Copy(all, earlier)
	for _, p := range earlier.Lacking(d.Set) {
		state := d.byName[p.Name]
		state.starting.Do(func() { state.runner = d.start(ctx, p) })
		if state.runner == nil || state.isOut() {
			continue
		}
		finding, err := run(ctx, state.runner, detect.Job{Set: d.Set, Plugin: p, Record: record, Earlier: all}, pixels)
		if ctx.Err() != nil || errors.Is(err, detect.ErrWaiting) {
			continue
		}
		if d.count(p.Name, name, err); err == nil {
			fresh[p.Name], all[p.Name] = finding, finding
		}
	}
	return fresh
}

func (d *Detectors) start(ctx context.Context, p manifest.Plugin) (started runner) {
	var opened *archive.Package
	packed, err := d.registry.Packed(p)
	if err == nil {
		opened, err = archive.Open(packed)
	}
	if err == nil {
		started, err = start(ctx, d.registry, opened)
	}
	if err == nil {
		return started
	}
	d.notice(fmt.Sprintf("Plugin %q cannot run: %v.", p.Name, err))
	state := d.byName[p.Name]
	state.mutex.Lock()
	defer state.mutex.Unlock()
	state.strikes, state.failures = detect.Out, 1
	return nil
}

func (s *detector) isOut() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.strikes >= detect.Out
}

func (d *Detectors) count(plugin, photo string, failure error) {
	state := d.byName[plugin]
	state.mutex.Lock()
	defer state.mutex.Unlock()
	if state.strikes >= detect.Out {
		return
	}
	if failure == nil {
		state.strikes = 0
		return
	}
	if state.failures++; state.failures <= listedFailures {
		d.notice(fmt.Sprintf("Plugin %q failed on %s: %v.", plugin, photo, failure))
	}
	if state.strikes = state.strikes.After(errors.Is(failure, sandbox.ErrHung) || errors.Is(failure, supervisor.ErrHung)); state.strikes >= detect.Out {
		d.notice(fmt.Sprintf("Plugin %q keeps failing, and is set aside until the next run.", plugin))
	}
}

// Failed reports whether any detector has failed. No call of Run may be under way.
func (d *Detectors) Failed() bool {
	for _, state := range d.byName {
		if state.failures > 0 {
			return true
		}
	}
	return false
}

// Close ends the detectors and their processes. No call of Run may be under way.
func (d *Detectors) Close() {
	for _, p := range d.Set.Detectors() {
		state := d.byName[p.Name]
		if state.runner != nil {
			state.runner.Close()
		}
		if state.failures > listedFailures {
			d.notice(fmt.Sprintf("Plugin %q failed on %d photos in all.", p.Name, state.failures))
		}
	}
}
