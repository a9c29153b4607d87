package engine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/search"
)

// Undated stands for the month of a photo that has no date.
const Undated = "undated"

// A BrowseRequest narrows the library to a folder with all below it, to a time, or to both.
type BrowseRequest struct {
	Folder string `json:"folder"`
	// Month is a month (2019-07), a year (2019) or [Undated].
	Month string `json:"month"`
}

// A BrowseReply lists photos, newest first and then the undated by path. It is made without reading a record.
type BrowseReply struct {
	IDs []string `json:"ids"`
	// Aspects holds each photo's width over its height.
	Aspects []float32 `json:"aspects"`
	// Months divide the list, in order.
	Months []Group `json:"months"`
	// Folders are the nearest ones below the folder asked for at which the photos part ways.
	Folders []Group `json:"folders"`
}

// A Group is the photos of a month or a folder.
type Group struct {
	// Key is what a [BrowseRequest] calls it.
	Key    string `json:"key"`
	Photos int    `json:"photos"`
	// Cover is the id of the first.
	Cover string `json:"cover"`
}

// Browse lists the library by date and folder.
func (e *Engine) Browse(request BrowseRequest) (BrowseReply, error) {
	return serve(e, func() (BrowseReply, error) {
		files, err := e.index.Files()
		if err != nil {
			return BrowseReply{}, err
		}
		files = slices.DeleteFunc(files, func(f search.File) bool { return !request.holds(f) })
		slices.SortFunc(files, func(a, b search.File) int {
			if a.Taken != b.Taken {
				return cmp.Compare(b.Taken, a.Taken)
			}
			return cmp.Or(slices.Compare(a.Paths, b.Paths), cmp.Compare(a.ID, b.ID))
		})
		reply := BrowseReply{IDs: []string{}, Aspects: []float32{}, Months: []Group{}, Folders: foldersBelow(request.Folder, files)}
		for i, f := range files {
			reply.IDs, reply.Aspects = append(reply.IDs, f.ID), append(reply.Aspects, float32(int(f.Aspect*1000+0.5))/1000)
			if i == 0 || f.Taken/monthUnit != files[i-1].Taken/monthUnit {
				reply.Months = append(reply.Months, Group{Key: monthOf(f), Cover: f.ID})
			}
			reply.Months[len(reply.Months)-1].Photos++
		}
		return reply, nil
	})
}

// monthUnit is the place of the month in [search.File.Taken].
const monthUnit = 1e8

func monthOf(f search.File) string {
	if f.Taken == 0 {
		return Undated
	}
	return fmt.Sprintf("%04d-%02d", f.Taken/monthUnit/100, f.Taken/monthUnit%100)
}

func (r BrowseRequest) holds(f search.File) bool {
	inFolder := func(path string) bool {
		_, inside := below(r.Folder, path)
		return inside
	}
	return (r.Month == "" || strings.HasPrefix(monthOf(f), r.Month)) && slices.ContainsFunc(f.Paths, inFolder)
}

// separators part the folders of a path, which may come from any system.
const separators = `/\`

// below returns what follows a folder in a path. Every path is below the empty folder.
func below(folder, path string) (rest string, inside bool) {
	rest, inside = strings.CutPrefix(path, folder)
	return rest, inside && (folder == "" || strings.IndexAny(rest, separators) == 0)
}

// foldersBelow passes through a folder that holds nothing but one other, as those above a host's photos do.
func foldersBelow(folder string, files []search.File) []Group {
	groups, loose := map[string]*Group{}, false
	for _, f := range files {
		var counted []string
		for _, path := range f.Paths {
			rest, inside := below(folder, path)
			if !inside || rest == "" {
				continue
			}
			end := strings.IndexAny(rest[1:], separators)
			if end < 0 {
				loose = true
			} else if key := path[:len(folder)+1+end]; !slices.Contains(counted, key) {
				if counted = append(counted, key); groups[key] == nil {
					groups[key] = &Group{Key: key, Cover: f.ID}
				}
				groups[key].Photos++
			}
		}
	}
	folders := []Group{}
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		folders = append(folders, *groups[key])
	}
	if len(folders) == 1 && !loose {
		if deeper := foldersBelow(folders[0].Key, files); len(deeper) > 0 {
			return deeper
		}
	}
	return folders
}

// damage gives the cause for each photo that cannot be shown, by id.
func (e *Engine) damage() (map[string]string, error) {
	return serve(e, func() (map[string]string, error) { return maps.Clone(e.state.Damaged), nil })
}
