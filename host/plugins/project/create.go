// Package project is the plugin author's side: it starts a project from a template, packs it and checks it.
package project

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"text/template"

	"github.com/descry-project/descry/sdk/plugin"
	"github.com/descry-project/descry/sdk/plugin/manifest"
	"github.com/descry-project/descry/sdk/plugin/onnx"
)

// Every file there ends in .tmpl, which hides it from the tools that build Descry.
//
//go:embed all:templates
var templates embed.FS

// A starter is one kind of new project.
type starter struct {
	// folders of templates; a later one's file replaces an earlier one's.
	folders []string
	// Word is what the project finds as it stands, and File what it builds.
	Word, File string
	// Name is the plugin's.
	Name string
}

var starters = map[string]starter{
	"vocabulary": {folders: []string{"vocabulary"}, Word: "waterside"},
	"model":      {folders: []string{"model"}, Word: "verdant", File: "model.onnx"},
	"wasm go":    {folders: []string{"go", "wasm"}, Word: "sunlit", File: "plugin.wasm"},
	"wasm c":     {folders: []string{"c"}, Word: "contrasty", File: "plugin.wasm"},
	"native go":  {folders: []string{"go", "native"}, Word: "luminous", File: "plugin"},
}

// Create writes a working project into a new or empty folder, which names the plugin. It returns a word that the project finds.
func Create(folder string, kind manifest.Kind, language string) (word string, err error) {
	s, known := starters[string(kind)+" "+language]
	if !known && language == "go" {
		s, known = starters[string(kind)]
	}
	if !known {
		return "", fmt.Errorf("there is no template for a %s plugin in %s", kind, language)
	}
	if s.Name = filepath.Base(folder); kind == manifest.Native && runtime.GOOS == "windows" {
		s.File += ".exe"
	}
	if err := manifest.CheckName(s.Name); err != nil {
		return "", err
	}
	if entries, err := os.ReadDir(folder); len(entries) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s exists already, and is not an empty folder", folder)
	}
	files := map[string][]byte{}
	if err := errors.Join(s.render(files), addKit(files, kind, language)); err != nil {
		return "", err
	}
	for name, content := range files {
		target := filepath.Join(folder, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o755), os.WriteFile(target, content, 0o644)); err != nil {
			return "", err
		}
	}
	return s.Word, nil
}

func (s starter) render(files map[string][]byte) error {
	for _, folder := range append([]string{"common"}, s.folders...) {
		parsed, err := template.ParseFS(templates, path.Join("templates", folder, "*"))
		if err != nil {
			return err
		}
		for _, t := range parsed.Templates() {
			var content bytes.Buffer
			if err := t.Execute(&content, s); err != nil {
				return err
			}
			files[strings.TrimSuffix(t.Name(), ".tmpl")] = content.Bytes()
		}
	}
	return nil
}

// addKit gives the project what it needs of Descry, whose module is not published.
func addKit(files map[string][]byte, kind manifest.Kind, language string) (err error) {
	switch {
	case kind == manifest.Vocabulary:
		return nil
	case kind == manifest.ONNX:
		files["model.onnx"] = greenness()
		return nil
	case language == "c":
		files["descry.h"], err = plugin.Kit.ReadFile("c/descry.h")
		return err
	}
	files["kit/go.mod"] = []byte("module github.com/descry-project/descry\n\ngo 1.26.0\n")
	return fs.WalkDir(plugin.Kit, ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && path.Ext(name) == ".go" && (kind == manifest.Native || path.Dir(name) != "native") {
			files["kit/sdk/plugin/"+name], err = plugin.Kit.ReadFile(name)
		}
		return err
	})
}

// greenness is a classifier small enough to write by hand: how far green leads the other channels.
func greenness() []byte {
	var g onnx.Graph
	mean := g.Op("Flatten", g.Op("GlobalAveragePool", g.Input("pixels", onnx.Float32, "1", "3", "32", "32")))
	g.Output("logits", g.Op("Gemm", mean, g.Floats([]float32{-40, 80, -40}, 3, 1), g.Floats([]float32{-4})), "1", "1")
	return g.Encode("greenness")
}
