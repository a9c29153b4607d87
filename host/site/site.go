// Package site lays out the browser app with its model, for a static host or the local server.
package site

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

const (
	manifestName    = "site.json"
	manifestVersion = 1
	generator       = "descry"
)

// ErrNoApp means that the program was built without the browser app.
var ErrNoApp = errors.New("this descry was built without the browser app: build it with scripts/build")

// A manifest tells the page what lies beside it.
type manifest struct {
	Generator string     `json:"generator"`
	Version   int        `json:"version"`
	Model     *modelFile `json:"model,omitempty"`
	API       string     `json:"api,omitempty"`
	Gallery   string     `json:"gallery,omitempty"`
	Title     string     `json:"title,omitempty"`
	Plugins   []Plugin   `json:"plugins,omitempty"`
	// Files lists what was written, which is all that a later write may replace or remove.
	Files []string `json:"files,omitempty"`
}

type modelFile struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
	Bytes  int    `json:"bytes"`
}

// A Site holds the content of each file, by slash-separated path.
type Site map[string][]byte

// Options say where the page finds its photos. With no API and no gallery, it keeps a library of its own.
type Options struct {
	// Model is the path of the deep recogniser's graph, if the page is to have one.
	Model string
	// Plugins are for the page's own library.
	Plugins []Plugin
	// API is the relative URL of a host's library.
	API string
	// Gallery says that a gallery will be written under [GalleryPath], and Title names it.
	Gallery bool
	Title   string
}

// analysisFolder holds the parts of the app that only labelling needs.
const analysisFolder = "analysis"

// New gathers the app's files.
func New(app fs.FS, options Options) (Site, error) {
	if app == nil {
		return nil, ErrNoApp
	}
	site := Site{}
	err := fs.WalkDir(app, ".", func(path string, entry fs.DirEntry, err error) error {
		if options.Gallery && path == analysisFolder {
			return fs.SkipDir
		}
		if err == nil && !entry.IsDir() {
			site[path], err = fs.ReadFile(app, path)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	about := manifest{Generator: generator, Version: manifestVersion, API: options.API, Title: options.Title, Plugins: options.Plugins}
	for _, p := range options.Plugins {
		site[p.Path] = p.content
	}
	if options.Gallery {
		about.Gallery = GalleryPath
	}
	if model := options.Model; model != "" {
		graph, err := os.ReadFile(model)
		if err != nil {
			return nil, err
		}
		sum := sha256.Sum256(graph)
		about.Model = &modelFile{"model/" + filepath.Base(model), hex.EncodeToString(sum[:]), len(graph)}
		site[about.Model.Path] = graph
	}
	about.Files = slices.Sorted(maps.Keys(site))
	site[manifestName], err = json.MarshalIndent(about, "", "  ")
	return site, err
}

// Write puts the site in a folder that is new, empty, or holds an earlier site.
// It removes that site's outdated files, and leaves others, such as CNAME, alone.
func (s Site) Write(folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	// A root keeps an earlier manifest's paths from reaching outside the folder.
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	earlier, err := earlierManifest(root)
	var next manifest
	if err == nil {
		err = json.Unmarshal(s[manifestName], &next)
	}
	if err == nil {
		err = settleGallery(root, earlier, next)
	}
	if err != nil {
		return fmt.Errorf("will not write to %s: %w", folder, err)
	}
	// The manifest goes first, so that a write cut short can be repeated.
	for _, path := range append([]string{manifestName}, slices.Sorted(maps.Keys(s))...) {
		if err := errors.Join(root.MkdirAll(filepath.Dir(path), 0o755), root.WriteFile(path, s[path], 0o644)); err != nil {
			return err
		}
	}
	for _, path := range earlier.Files {
		if _, current := s[path]; current {
			continue
		}
		if err := root.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func earlierManifest(root *os.Root) (earlier manifest, err error) {
	entries, err := fs.ReadDir(root.FS(), ".")
	// Hidden entries are allowed, so that a fresh clone can take the site.
	if err != nil || !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name()[0] != '.' }) {
		return earlier, err
	}
	if text, err := root.ReadFile(manifestName); err != nil || json.Unmarshal(text, &earlier) != nil || earlier.Generator != generator {
		return earlier, errors.New("it holds files, and is not a Descry site")
	}
	return earlier, nil
}
