// Package sources reads the passages about photos from saved web pages and from sidecars.
// It opens and fetches nothing: it only says which paths the text is about. Paths have forward slashes.
package sources

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/metadata"
	"github.com/descry-project/descry/sdk/pagetext"
)

// MaxBytes is the size of the largest page or sidecar that is read.
const MaxBytes = 16 << 20

// ErrTooLarge is the answer for a file over [MaxBytes].
var ErrTooLarge = fmt.Errorf("a page or sidecar may be at most %d MB", MaxBytes>>20)

// IsPage reports whether a file's name is that of a web page.
func IsPage(name string) bool {
	return slices.Contains([]string{".html", ".htm", ".xhtml"}, strings.ToLower(path.Ext(name)))
}

// Google Takeout's ending comes before the shorter one that it ends in.
var sidecarEndings = []string{".supplemental-metadata.json", ".json", ".xmp", ".txt", ".caption"}

// Sidecars lists the paths where a photo's sidecars could be.
func Sidecars(photo string) (paths []string) {
	for _, stem := range []string{photo, strings.TrimSuffix(photo, path.Ext(photo))} {
		for _, ending := range sidecarEndings {
			paths = append(paths, stem+ending)
		}
	}
	return paths
}

// Plan picks the pages and sidecars among some files. It gives each sidecar its photos, in order, and each page none.
func Plan(files, photos []string) map[string][]string {
	plan, sidecars := map[string][]string{}, map[string][]string{}
	for _, file := range files {
		if IsPage(file) {
			plan[file] = []string{}
		} else if at := slices.IndexFunc(sidecarEndings, func(ending string) bool {
			return strings.EqualFold(file[max(len(file)-len(ending), 0):], ending)
		}); at >= 0 {
			stem := file[:len(file)-len(sidecarEndings[at])]
			sidecars[stem] = append(sidecars[stem], file)
		}
	}
	if len(sidecars) == 0 {
		return plan
	}
	for _, photo := range slices.Sorted(slices.Values(photos)) {
		for _, stem := range slices.Compact([]string{photo, strings.TrimSuffix(photo, path.Ext(photo))}) {
			for _, sidecar := range sidecars[stem] {
				plan[sidecar] = append(plan[sidecar], photo)
			}
		}
	}
	return plan
}

// Read returns what a page or sidecar says, by the path of each photo. A page may name paths that are anywhere, or nowhere.
func Read(file string, content []byte, photos []string) (map[string][]pagetext.Passage, error) {
	if len(content) > MaxBytes {
		return nil, ErrTooLarge
	}
	said := map[string][]pagetext.Passage{}
	add := func(photo string, passages []pagetext.Passage) {
		for _, p := range passages {
			if p.From = file; !slices.Contains(said[photo], p) && len(said[photo]) < pagetext.MaxPassages {
				said[photo] = append(said[photo], p)
			}
		}
	}
	if !IsPage(file) {
		passages, err := readSidecar(file, content)
		for _, photo := range photos {
			add(photo, passages)
		}
		return said, err
	}
	images, err := ReadPage(content)
	for _, image := range images {
		for _, address := range image.Addresses {
			if photo, local := resolve(file, address); local {
				add(photo, append(slices.Clone(image.Passages), named(photo)...))
			}
		}
	}
	return said, err
}

// resolve takes an address from the site's root to be from the page's folder.
func resolve(page, address string) (photo string, local bool) {
	u, err := url.Parse(strings.ReplaceAll(address, `\`, "/"))
	if err != nil {
		// Browsers also take a bare per cent sign.
		u, err = url.Parse(strings.ReplaceAll(address, "%", "%25"))
	}
	if err != nil || u.Scheme != "" || u.Host != "" || u.Path == "" {
		return "", false
	}
	_, cause := metadata.ByName(u.Path)
	return path.Join(path.Dir(page), u.Path), cause == nil && !IsPage(u.Path)
}

// named gives the words of a file's name, if it has any that a camera would not have written.
func named(photo string) []pagetext.Passage {
	stem := strings.TrimSuffix(path.Base(photo), path.Ext(photo))
	words := strings.FieldsFunc(strings.ToLower(stem), func(r rune) bool { return strings.ContainsRune(" -_+.,()", r) })
	words = slices.DeleteFunc(words, func(word string) bool {
		return len(word) == 1 || strings.ContainsAny(strings.TrimRight(word, "0123456789"), "0123456789") || isPlaceholder(word)
	})
	for i, word := range words {
		words[i] = strings.TrimRight(word, "0123456789")
	}
	return passage(pagetext.FileName, strings.Join(words, " "))
}

func isPlaceholder(text string) bool {
	word := strings.ToLower(strings.Trim(text, "0123456789 _-"))
	return slices.Contains([]string{"", "img", "dsc", "dscn", "dscf", "pxl", "p", "image", "photo", "picture", "untitled"}, word)
}

// passage returns none for text that says nothing.
func passage(source pagetext.Source, text string) []pagetext.Passage {
	if text = pagetext.Tidy(text); isPlaceholder(text) {
		return nil
	}
	if known, _ := metadata.ByName(text); known {
		// Many programs fill in the file's name where they have no caption.
		return named(text)
	}
	return []pagetext.Passage{{Source: source, Text: text}}
}
