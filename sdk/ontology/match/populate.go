package match

import (
	"path"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/exchange"
	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/ontology/alignment"
	"github.com/descry-project/descry/sdk/photo"
)

// A File is a photo that is at hand, in a library or on a disk.
type File struct {
	ID       string   `json:"id"`
	Path     string   `json:"path"`
	Keywords []string `json:"keywords,omitempty"`
}

func (f File) levels() []string {
	return strings.FieldsFunc(f.Path, func(r rune) bool { return r == '/' || r == '\\' })
}

// label puts an instance under the last of some levels, each a kind of the one before.
func (s *Source) label(instance *Instance, share float32, levels ...string) {
	last := ""
	for _, level := range levels {
		if level = strings.TrimSpace(level); ontology.ID(level) == "" || len(level) > alignment.MaxName {
			continue
		}
		if last != "" && last != level && !slices.Contains(s.Parents[level], last) {
			if s.Parents == nil {
				s.Parents = map[string][]string{}
			}
			s.Parents[level] = append(s.Parents[level], last)
		}
		last = level
	}
	if last != "" {
		if instance.Concepts == nil {
			instance.Concepts = map[string]float32{}
		}
		instance.Concepts[last] = min(instance.Concepts[last]+share, 1)
	}
}

// keep leaves out a photo with no label, since nobody may have looked at it.
func (s *Source) keep(instance Instance) {
	if len(instance.Concepts) > 0 {
		s.Instances = append(s.Instances, instance)
	}
}

// FromAnnotations lists a COCO or VOC set, with its groups as parents. Each instance's id is the name of its file.
func FromAnnotations(name string, photos []exchange.Photo) Source {
	s := Source{Name: name}
	for _, p := range photos {
		instance := Instance{ID: p.File}
		for _, object := range p.Objects {
			if !object.Difficult {
				s.label(&instance, object.Box.Area(), object.Group, object.Name)
			}
		}
		s.keep(instance)
	}
	return s
}

// LibrarySources holds the vocabularies that a library has of its own, by name.
var LibrarySources = map[string]func(name string, files []File) Source{"labels": FromLabels, "keywords": FromKeywords, "folders": FromFolders}

// FromKeywords lists photos by their keywords. "Animals|Dogs" makes Dogs a kind of Animals.
func FromKeywords(name string, files []File) Source {
	s := Source{Name: name}
	for _, file := range files {
		instance := Instance{ID: file.ID}
		for _, keyword := range file.Keywords {
			s.label(&instance, 1, strings.Split(keyword, "|")...)
		}
		s.keep(instance)
	}
	return s
}

// FromFolders lists photos by the folders that they lie in, below those that they all share. A folder is a kind of the one around it.
func FromFolders(name string, files []File) Source {
	s := Source{Name: name}
	if len(files) == 0 {
		return s
	}
	shared := files[0].levels()
	for _, file := range files {
		for levels := file.levels(); len(shared) > 0 && (len(levels) <= len(shared) || !slices.Equal(levels[:len(shared)], shared)); {
			shared = shared[:len(shared)-1]
		}
	}
	for _, file := range files {
		if levels := file.levels(); len(levels) > 0 {
			instance := Instance{ID: file.ID, Words: file.Keywords}
			s.label(&instance, 1, levels[len(shared):len(levels)-1]...)
			s.keep(instance)
		}
	}
	return s
}

// FromLabels lists photos by the labels in their own records, which [Source.Populate] reads.
func FromLabels(name string, files []File) Source {
	s := Source{Name: name, OwnLabels: true}
	for _, file := range files {
		s.Instances = append(s.Instances, Instance{ID: file.ID, Words: file.Keywords})
	}
	return s
}

// Locate turns instances' file names into the ids of files. A name is the end of a path, with or without
// its extension. It returns the names that fit no file or several, whose instances it leaves out.
func (s *Source) Locate(files []File) (missing []string) {
	byName := map[string][]File{}
	for _, file := range files {
		if levels := file.levels(); len(levels) > 0 {
			name := strings.ToLower(levels[len(levels)-1])
			for _, key := range slices.Compact([]string{name, strings.TrimSuffix(name, path.Ext(name))}) {
				byName[key] = append(byName[key], file)
			}
		}
	}
	var located []Instance
	for _, instance := range s.Instances {
		if file, found := locate(File{Path: instance.ID}.levels(), byName); found {
			instance.ID, instance.Words = file.ID, file.Keywords
			located = append(located, instance)
		} else {
			missing = append(missing, instance.ID)
		}
	}
	s.Instances = located
	return missing
}

// locate reads only as many folders as it needs, since a set has often been moved since it was annotated.
func locate(levels []string, byName map[string][]File) (File, bool) {
	if len(levels) == 0 {
		return File{}, false
	}
	candidates := byName[strings.ToLower(levels[len(levels)-1])]
	for back := 2; len(candidates) > 1 && back <= len(levels); back++ {
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(f File) bool {
			own := f.levels()
			return len(own) < back || !strings.EqualFold(own[len(own)-back], levels[len(levels)-back])
		})
	}
	if len(candidates) != 1 {
		return File{}, false
	}
	return candidates[0], true
}

// Populate gives each instance its record, by id, and leaves out those that have none.
func (s *Source) Populate(records map[string]*photo.Record) {
	s.Instances = slices.DeleteFunc(slices.Clone(s.Instances), func(i Instance) bool { return records[i.ID] == nil })
	for i := range s.Instances {
		instance := &s.Instances[i]
		if instance.Record = records[instance.ID]; s.OwnLabels {
			instance.Concepts = recognised(instance.Record)
		}
	}
	if s.OwnLabels {
		s.Parents = map[string][]string{}
		for _, c := range ontology.Builtin().Concepts() {
			s.Parents[c.ID] = slices.DeleteFunc(slices.Clone(c.Parents), func(id string) bool {
				parent, _ := ontology.Builtin().Concept(id)
				return parent.General
			})
		}
	}
}
