// Package tools gives the browser what the host calls directly: checking packages, and the
// two halves of a detector's job. The browser itself only stores plugins and runs them.
package tools

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/plugin"
	"github.com/descry-project/descry/sdk/plugin/archive"
	"github.com/descry-project/descry/sdk/plugin/detect"
	"github.com/descry-project/descry/sdk/plugin/manifest"
	"github.com/descry-project/descry/sdk/vision/raster"
)

// A Request holds what any of the methods needs.
type Request struct {
	Installed []manifest.Plugin `json:"installed"`
	Name      string            `json:"name"`
	Earlier   detect.Findings   `json:"earlier"`
	// Width and Height are those of the pixels, and Side the long side to shrink them to.
	Width  int `json:"width"`
	Height int `json:"height"`
	Side   int `json:"side"`
	// Outputs names a model's outputs.
	Outputs []string `json:"outputs"`
}

// Handle answers a request in JSON, as the engine does.
//
//	method   buffers                            reply
//	list                                        Listing
//	add      a package                          Listing, and the plugin's file
//	remove                                      Listing
//	request  a record, RGBA                     Input, and the message or the model's input
//	finding  a record, the answer or outputs    detect.Finding
func Handle(method string, request []byte, buffers [][]byte) (reply []byte, replyBuffers [][]byte, err error) {
	var (
		r      Request
		result any
		buffer []byte
	)
	if err := json.Unmarshal(request, &r); err != nil {
		return nil, nil, fmt.Errorf("malformed request: %w", err)
	}
	switch {
	case method == "list":
		result = list(r.Installed)
	case method == "add" && len(buffers) == 1:
		result, buffer, err = r.add(buffers[0])
	case method == "remove":
		r.Installed, err = archive.Without(r.Installed, r.Name)
		result = list(r.Installed)
	case method == "request" && len(buffers) == 2:
		result, buffer, err = r.request(buffers[0], buffers[1])
	case method == "finding" && len(buffers) == 1+max(len(r.Outputs), 1):
		result, err = r.finding(buffers[0], buffers[1:])
	default:
		err = fmt.Errorf("there is no plugin method %.40q with %d buffers", method, len(buffers))
	}
	if err != nil {
		return nil, nil, err
	}
	reply, err = json.Marshal(result)
	return reply, [][]byte{buffer}, err
}

// A Listing holds the list to store, and all that is needed to show and run it.
type Listing struct {
	Installed []manifest.Plugin `json:"installed"`
	// Entries come in the order to run them. Added is the one just added.
	Entries []Entry          `json:"entries"`
	Added   manifest.Summary `json:"added,omitzero"`
	Limits  Limits           `json:"limits"`
}

// An Entry is one plugin. Only a detector that is in use has a stamp.
type Entry struct {
	manifest.Summary
	Stamp        string `json:"stamp,omitempty"`
	Milliseconds int64  `json:"milliseconds"`
	// Outputs names those of a model's outputs that are read.
	Outputs []string `json:"outputs,omitempty"`
	Fault   string   `json:"fault,omitempty"`
}

// Limits are those that whoever runs the plugins must keep.
type Limits struct {
	PackageBytes int `json:"packageBytes"`
	ReplyBytes   int `json:"replyBytes"`
	// Out and MissedDeadline are in [detect.Strikes]. Any other failure is one.
	Out            detect.Strikes `json:"out"`
	MissedDeadline detect.Strikes `json:"missedDeadline"`
}

func list(installed []manifest.Plugin) Listing {
	set, faults := manifest.NewSet(installed)
	listing := Listing{
		Installed: append([]manifest.Plugin{}, installed...), Entries: []Entry{},
		Limits: Limits{archive.MaxSize, detect.MaxReplySize, detect.Out, detect.Strikes(0).After(true)},
	}
	for _, p := range set.Plugins() {
		entry := Entry{Summary: set.Summary(p), Milliseconds: p.Deadline().Milliseconds()}
		if p.Kind != manifest.Vocabulary {
			entry.Stamp = set.Stamp(p)
		}
		if p.Model != nil {
			entry.Outputs = slices.DeleteFunc([]string{p.Model.Scores, p.Model.Boxes}, func(name string) bool { return name == "" })
		}
		listing.Entries = append(listing.Entries, entry)
	}
	for _, fault := range faults {
		p := installed[slices.IndexFunc(installed, func(p manifest.Plugin) bool { return p.Name == fault.Plugin })]
		listing.Entries = append(listing.Entries, Entry{Summary: set.Summary(p), Fault: fault.Cause.Error()})
	}
	return listing
}

func (r Request) add(packed []byte) (Listing, []byte, error) {
	p, err := archive.Open(packed)
	if err != nil {
		return Listing{}, nil, err
	}
	if p.Kind == manifest.Native {
		return Listing{}, nil, fmt.Errorf("plugin %q is a program, which a browser cannot run: add it with descry plugin add, and use descry serve", p.Name)
	}
	installed, err := archive.With(r.Installed, p.Plugin)
	if err != nil {
		return Listing{}, nil, err
	}
	listing := list(installed)
	listing.Added = listing.Entries[slices.IndexFunc(listing.Entries, func(e Entry) bool { return e.Name == p.Name })].Summary
	return listing, p.Contents[p.File], nil
}

// An Input describes the buffer to send to a detector. Only a model's has a name and a shape.
type Input struct {
	Name  string  `json:"name,omitempty"`
	Shape []int64 `json:"shape,omitempty"`
	// Waiting means that there is nothing to send: see [detect.ErrWaiting].
	Waiting bool `json:"waiting,omitempty"`
	// Skipped is the finding of a detector that need not run.
	Skipped *detect.Finding `json:"skipped,omitempty"`
}

func (r Request) job(record []byte) (job detect.Job, size image.Point, err error) {
	job = detect.Job{Record: new(photo.Record), Earlier: r.Earlier}
	job.Set, _ = manifest.NewSet(r.Installed)
	var inUse bool
	if job.Plugin, inUse = job.Set.Plugin(r.Name); !inUse || min(r.Width, r.Height, r.Side) < 1 {
		return job, size, fmt.Errorf("expected the size of a photo, and a plugin that is in use, not %.64q", r.Name)
	}
	if size = image.Pt(r.Width, r.Height); max(r.Width, r.Height) > r.Side {
		size = raster.Fit(size, r.Side, 1)
	}
	return job, size, job.Record.UnmarshalBinary(record)
}

func (r Request) request(record, rgba []byte) (Input, []byte, error) {
	job, size, err := r.job(record)
	if err != nil {
		return Input{}, nil, err
	}
	if skipped := job.Skipped(); skipped != nil {
		return Input{Skipped: skipped}, nil, nil
	}
	if len(rgba) != 4*r.Width*r.Height {
		return Input{}, nil, fmt.Errorf("%d bytes are not %d×%d RGBA pixels", len(rgba), r.Width, r.Height)
	}
	request, err := job.Request(raster.Resize(&image.RGBA{Pix: rgba, Stride: 4 * r.Width, Rect: image.Rect(0, 0, r.Width, r.Height)}, size))
	switch {
	case errors.Is(err, detect.ErrWaiting):
		return Input{Waiting: true}, nil, nil
	case err != nil:
		return Input{}, nil, err
	case job.Plugin.Model != nil:
		return Input{Name: request.Tensors[0].Name, Shape: request.Tensors[0].Shape}, request.Tensors[0].Data, nil
	}
	encoded, err := request.Encode()
	return Input{}, encoded, err
}

func (r Request) finding(record []byte, answer [][]byte) (detect.Finding, error) {
	job, size, err := r.job(record)
	if err != nil {
		return detect.Finding{}, err
	}
	var reply plugin.Reply
	for i, name := range r.Outputs {
		reply.Tensors = append(reply.Tensors, plugin.Tensor{Name: name, Element: plugin.Float32, Data: answer[i]})
	}
	if job.Plugin.Model == nil {
		if reply, err = detect.Decode(answer[0]); err != nil {
			return detect.Finding{}, err
		}
	}
	return job.Finding(reply, size)
}
