package archive_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/descry-project/descry/sdk/plugin/archive"
	"github.com/descry-project/descry/sdk/plugin/manifest"
)

const (
	header = "\x00asm\x01\x00\x00\x00"
	wasm   = `{"contract": 1, "name": "probe", "version": "1.0.0", "kind": "wasm", "file": "a.wasm", "concepts": [{"id": "gizmo"}]}`
)

func zipped(entries ...string) []byte {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for entry := range slices.Chunk(entries, 2) {
		file, _ := writer.Create(entry[0])
		fmt.Fprint(file, entry[1])
	}
	_ = writer.Close()
	return packed.Bytes()
}

func expect(t *testing.T, err error, cause string) {
	t.Helper()
	if (err == nil) != (cause == "") || err != nil && !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want %q", err, cause)
	}
}

func ExamplePack() {
	m, _ := manifest.Parse([]byte(`{"contract": 1, "name": "shore", "version": "1.0.0", "kind": "vocabulary",
		"concepts": [{"id": "littoral", "definition": "sea next to sand"}]}`))
	packed, _ := archive.Pack(m, nil)
	opened, _ := archive.Open(packed)
	installed, err := archive.With(nil, opened.Plugin)
	fmt.Println(installed[0].Name, err)
	// Output: shore <nil>
}

func TestBadPackagesAreRefusedByName(t *testing.T) {
	with := func(old, text string) string { return strings.Replace(wasm, old, text, 1) }
	for cause, entries := range map[string][]string{
		``: {"plugin.json", "\uFEFF" + wasm + "\r\n", "a.wasm", header},
		`plugin "probe": its package holds "../a.wasm"`:   {"plugin.json", wasm, "../a.wasm", header},
		`plugin "probe": its package holds "/a.wasm"`:     {"plugin.json", wasm, "/a.wasm", header},
		`plugin "probe": its package holds "a.wasm"`:      {"plugin.json", wasm, "a.wasm", header, "a.wasm", header},
		`plugin "probe": its package holds "plugin.json"`: {"plugin.json", wasm, "plugin.json", wasm},
		`plugin "probe": the file "../a.wasm" must be`:    {"plugin.json", with("a.wasm", "../a.wasm"), "../a.wasm", header},
		`plugin "probe": the file "..\\a" must be`:        {"plugin.json", with("a.wasm", `..\\a`), `..\a`, header},
		`plugin "probe": its package lacks a.wasm`:        {"plugin.json", wasm},
		`plugin "probe": its file is not a WebAssembly`:   {"plugin.json", wasm, "a.wasm", "#!/bin/sh"},
		`plugin "probe" follows version 7`:                {"plugin.json", with(`: 1,`, `: 7,`)},
		`plugin "probe": plugin.json: json: unknown`:      {"plugin.json", with(`"file"`, `"flie"`)},
		`"../probe" cannot name a plugin`:                 {"plugin.json", with(`probe`, `../probe`)},
		`no concept of its own`:                           {"plugin.json", with(`gizmo`, `dog`)},
		`the limit is 60`:                                 {"plugin.json", with(`"file"`, `"seconds": 1e9, "file"`)},
		`plugin.json, line 2`:                             {"plugin.json", "{\n,"},
		`room for 1048576`:                                {"plugin.json", wasm + strings.Repeat(" ", 1<<20)},
		`it has no plugin.json`:                           {"folder/plugin.json", wasm},
	} {
		_, err := archive.Open(zipped(entries...))
		expect(t, err, cause)
	}
}

func section(id byte, body string) string { return string([]byte{id, byte(len(body))}) + body }

func TestConfineAddsCapsAndLoops(t *testing.T) {
	for from, to := range map[string]string{
		section(10, "\x01\x06\x01\x01\x7f\x10\x00\x0b"): section(10, "\x01\x09\x01\x01\x7f\x03\x40\x0b\x10\x00\x0b"),
		section(5, "\x01\x00\x02"):                      section(5, "\x01\x01\x02\x80\x20"),
		section(5, "\x01\x01\x02\x80\x80\x04"):          section(5, "\x01\x01\x02\x80\x20"),
		section(5, "\x01\x01\x02\x03"):                  section(5, "\x01\x01\x02\x03"),
		section(4, "\x01\x70\x00\x01"):                  section(4, "\x01\x70\x01\x01\x80\x80\x40"),
	} {
		if got, err := archive.Confine([]byte(header + from)); err != nil || string(got) != header+to {
			t.Errorf("%q became %q, %v", from, got, err)
		}
	}
	for cause, sections := range map[string]string{
		"2 memories":       section(5, "\x02\x00\x01\x00\x01"),
		"shared or 64-bit": section(5, "\x01\x03\x01\x01"),
		"limit of 256 MiB": section(5, "\x01\x00\x81\x20"),
		`"m" from "env"`:   section(2, "\x01\x03env\x01m\x02\x00\x01"),
		"beyond":           section(1, "\x01\x5e\x7f\x01"),
		"cut short":        "\x05\x09\x01",
	} {
		_, err := archive.Confine([]byte(header + sections))
		expect(t, err, cause)
	}
}

func TestAConfinedModuleStaysAsItIs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		module := header
		for range rapid.IntRange(0, 3).Draw(t, "sections") {
			body := rapid.SliceOfN(rapid.SampledFrom([]byte{0, 1, 1, 2, 0x60, 0x70, 0x80, 0xff}), 0, 8).Draw(t, "body")
			module += section(rapid.ByteRange(0, 10).Draw(t, "id"), string(body))
		}
		if once, err := archive.Confine([]byte(module)); err == nil {
			if twice, err := archive.Confine(once); err != nil || !bytes.Equal(once, twice) {
				t.Fatalf("%q became %q, %v", once, twice, err)
			}
		}
	})
}

func vocabulary(t *testing.T, name, version, rest string) manifest.Plugin {
	t.Helper()
	m, err := manifest.Parse(fmt.Appendf(nil, `{"contract": 1, "kind": "vocabulary", "name": %q, "version": %q, %s}`, name, version, rest))
	if err != nil {
		t.Fatal(err)
	}
	return manifest.Plugin{Manifest: m}
}

func TestPluginsMustFitTogether(t *testing.T) {
	installed := []manifest.Plugin{
		vocabulary(t, "user", "1.0.0", `"requires": {"base": "1.9.0"}, "concepts": [{"id": "gizmos_galore", "definition": "several gizmos"}]`),
		vocabulary(t, "base", "1.10.0", `"concepts": [{"id": "gizmo", "words": ["doodad"]}, {"id": "sunny", "definition": "sky"}]`),
	}
	const circle = `"concepts": [{"id": "loopy"}], "networks": [{"concept": "loopy", "variables": [{"name": "loopy", "states": ["n", "y"]},
		{"name": "cue", "states": ["n", "y"]}], "cues": [{"variable": "cue", "source": "photo", "concepts": ["loopy"]}]}]`
	for rest, cause := range map[string]string{
		`"requires": {"base": "1.0.0"}, "concepts": [{"id": "gizmo", "words": ["widgetry"]}]`: "",
		`"concepts": [{"id": "sunny", "words": ["sun drenched"]}]`:                            "",
		`"concepts": [{"id": "gizmo"}]`:                                                       `"gizmo" is already defined by the plugin "base"`,
		`"concepts": [{"id": "doodad"}]`:                                                      `"doodad" is already defined by the plugin "base"`,
		`"concepts": [{"id": "widgetry", "words": ["Doodad"]}]`:                               `"Doodad" is already defined by the plugin "base"`,
		`"concepts": [{"id": "sunny", "definition": "sand"}]`:                                 `"sunny" is already defined by the plugin "base"`,
		`"concepts": [{"id": "ocean"}]`:                                                       `already defined by Descry, as sea`,
		`"concepts": [{"id": "dog", "definition": "cat"}]`:                                    `one of Descry's labels`,
		`"concepts": [{"id": "widgetry", "words": ["above"]}]`:                                `part of the query language`,
		`"concepts": [{"id": "widgetry", "definition": "sky and widgetry"}]`:                  `the definition of widgetry`,
		`"concepts": [{"id": "widgetry", "definition": "doodad"}]`:                            `the definition of widgetry`,
		`"concepts": [{"id": "widgetry", "parents": ["gizmo"]}]`:                              `"gizmo", which is not a concept`,
		`"requires": {"base": "2.0.0"}`:                                                       `requires version 2.0.0 of the plugin "base", and not 1.10.0`,
		`"requires": {"new": "1.0.0"}`:                                                        `requires the plugin "new"`,
		circle:                                                                                `in a circle`,
	} {
		_, err := archive.With(installed, vocabulary(t, "new", "1.0.0", rest))
		expect(t, err, cause)
	}
	_, err := archive.With(installed, vocabulary(t, "base", "1.8.0", `"concepts": [{"id": "gizmo"}]`))
	expect(t, err, `plugin "user": it requires version 1.9.0`)
	_, err = archive.With(installed, vocabulary(t, "base", "2.0.0", `"concepts": [{"id": "widgetry"}]`))
	expect(t, err, `plugin "user": the definition of gizmos_galore`)
}
