// Package archive reads and writes plugin packages. A package is a zip file of
// plugin.json and the files that it names, with no folders.
package archive

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/descry-project/descry/sdk/plugin/manifest"
)

// Extension ends the name of a package.
const Extension = ".descry-plugin"

// MaxSize is the limit, in bytes, on a package and on all that it unpacks to.
const MaxSize = 512 << 20

// A Package is an unpacked plugin.
type Package struct {
	manifest.Plugin
	// Contents holds the files that the manifest names.
	Contents map[string][]byte
}

// Sum returns the SHA-256 that pins a package, in hex.
func Sum(packed []byte) string {
	sum := sha256.Sum256(packed)
	return hex.EncodeToString(sum[:])
}

// IsSum reports whether text could have come from [Sum].
func IsSum(text string) bool {
	sum, err := hex.DecodeString(text)
	return err == nil && len(sum) == sha256.Size
}

// Pack writes a package, reading each file by its name. The same files always give the same bytes.
func Pack(m manifest.Manifest, read func(name string) ([]byte, error)) ([]byte, error) {
	m.Build = nil
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for _, name := range append([]string{manifest.FileName}, m.Files()...) {
		content, err := json.Marshal(m)
		if name != manifest.FileName {
			content, err = read(name)
		}
		if err != nil {
			return nil, err
		}
		entry, err := writer.Create(name)
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(content); err != nil {
			return nil, err
		}
	}
	err := writer.Close()
	return packed.Bytes(), err
}

// Open unpacks and checks a package. A wasm plugin's module comes back confined: see [Confine].
func Open(packed []byte) (*Package, error) {
	if len(packed) > MaxSize {
		return nil, errTooLarge
	}
	reader, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	// Paths are checked below, where the plugin can be named.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fmt.Errorf("it is not a plugin package: %w", err)
	}
	i := slices.IndexFunc(reader.File, func(f *zip.File) bool { return f.Name == manifest.FileName })
	if i < 0 {
		return nil, fmt.Errorf("it is not a plugin package: it has no %s", manifest.FileName)
	}
	text, err := unpack(reader.File[i], manifest.MaxSize)
	if err != nil {
		return nil, err
	}
	m, err := manifest.Parse(text)
	if err != nil {
		return nil, err
	}
	m.Build = nil
	p := &Package{manifest.Plugin{Manifest: m, SHA256: Sum(packed)}, map[string][]byte{}}
	if err := p.fill(slices.Delete(reader.File, i, i+1)); err != nil {
		return nil, fmt.Errorf("plugin %q: %w", m.Name, err)
	}
	return p, nil
}

var errTooLarge = fmt.Errorf("the package is over the limit of %d MiB", MaxSize>>20)

func (p *Package) fill(files []*zip.File) (err error) {
	room := MaxSize
	for _, file := range files {
		if _, twice := p.Contents[file.Name]; twice || !slices.Contains(p.Files(), file.Name) {
			return fmt.Errorf("its package holds %.100q, which its manifest does not call for", file.Name)
		}
		if p.Contents[file.Name], err = unpack(file, room); err != nil {
			return err
		}
		room -= len(p.Contents[file.Name])
	}
	for _, name := range p.Files() {
		if _, held := p.Contents[name]; !held {
			return fmt.Errorf("its package lacks %s", name)
		}
	}
	if p.Kind == manifest.Wasm {
		p.Contents[p.File], err = Confine(p.Contents[p.File])
	}
	return err
}

// unpack can go by the stated size, since archive/zip refuses to read past it.
func unpack(file *zip.File, limit int) ([]byte, error) {
	if file.UncompressedSize64 > uint64(limit) {
		return nil, fmt.Errorf("%s unpacks to %d bytes, where there is room for %d", file.Name, file.UncompressedSize64, limit)
	}
	var content bytes.Buffer
	reader, err := file.Open()
	if err == nil {
		defer reader.Close()
		content.Grow(int(file.UncompressedSize64) + bytes.MinRead)
		_, err = io.Copy(&content, reader)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", file.Name, err)
	}
	return content.Bytes(), nil
}
