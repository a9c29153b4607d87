// Package annotations reads a set of annotated photos from the disk.
package annotations

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/exchange"
)

// maxFileSize admits COCO's largest file.
const maxFileSize = 1 << 30

// Read reads a COCO file, a VOC file, or a folder of VOC files or with them in Annotations.
// Each photo's File becomes its path, where it lies in a usual place beside the annotations.
func Read(path string) (photos []exchange.Photo, err error) {
	files, err := filesOf(path)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		read, err := readFile(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		photos = append(photos, read...)
	}
	locate(photos, files[0])
	return photos, nil
}

func isXML(name string) bool { return strings.EqualFold(filepath.Ext(name), ".xml") }

func filesOf(path string) (files []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	for _, folder := range []string{filepath.Join(path, "Annotations"), path} {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if isXML(entry.Name()) && !strings.HasPrefix(entry.Name(), ".") {
				files = append(files, filepath.Join(folder, entry.Name()))
			}
		}
		if files != nil {
			return files, nil
		}
	}
	return nil, fmt.Errorf("%s holds no VOC files: for a COCO set, name its JSON file", path)
}

func readFile(path string) ([]exchange.Photo, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxFileSize) {
		return nil, fmt.Errorf("it is not a plain file of at most %d MB", maxFileSize>>20)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if !isXML(path) {
		return exchange.ReadCOCO(text)
	}
	p, err := exchange.ReadVOC(text)
	return []exchange.Photo{p}, err
}

// locate tries the folders in which COCO, VOC and the tools that export them keep photos.
func locate(photos []exchange.Photo, file string) {
	here, stem := filepath.Dir(file), strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	split := stem[strings.LastIndexByte(stem, '_')+1:]
	folders := slices.DeleteFunc([]string{".", "images", "../JPEGImages", "../" + split, "../images/" + split, "../images"}, func(folder string) bool {
		_, err := os.Stat(filepath.Join(here, folder))
		return err != nil
	})
	for i := range photos {
		name := filepath.FromSlash(strings.ReplaceAll(photos[i].File, `\`, "/"))
		for _, folder := range folders {
			path := filepath.Join(here, folder, name)
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				photos[i].File = path
				break
			}
		}
	}
}
