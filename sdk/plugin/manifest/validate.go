package manifest

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/photo"
)

// Limits on what one plugin brings.
const (
	MaxConcepts = 2000
	MaxNetworks = 64
	maxFiles    = 16
	maxText     = 500
)

func matches(pattern, text string) bool { return regexp.MustCompile(pattern).MatchString(text) }

// CheckName reports whether a plugin can have this name.
func CheckName(name string) error {
	if !matches(`^[a-z][a-z0-9-]{0,39}$`, name) {
		return fmt.Errorf("%.64q cannot name a plugin: use up to 40 lower-case letters, digits and hyphens, starting with a letter", name)
	}
	return nil
}

func checkVersion(version string) error {
	if !matches(`^\d{1,9}\.\d{1,9}\.\d{1,9}$`, version) {
		return fmt.Errorf("the version %.40q is not three numbers, such as 1.0.0", version)
	}
	return nil
}

func versionNumbers(version string) (numbers []int) {
	for part := range strings.SplitSeq(version, ".") {
		number, _ := strconv.Atoi(part) // checkVersion has passed it.
		numbers = append(numbers, number)
	}
	return numbers
}

func (m Manifest) validate() error {
	faults := []error{CheckName(m.Name), checkVersion(m.Version), m.checkKind(), m.checkFiles(), m.checkWords()}
	for name, version := range m.Requires {
		faults = append(faults, CheckName(name), checkVersion(version))
	}
	if text := m.Description + m.Licence + m.Platform; len(text) > maxText || strings.ContainsFunc(text, unicode.IsControl) {
		faults = append(faults, fmt.Errorf("its description and licence must be single lines, of up to %d bytes together", maxText))
	}
	for _, fault := range faults {
		if fault != nil {
			return fault
		}
	}
	if m.Model != nil {
		return m.Model.validate(m.Detects())
	}
	return nil
}

func (m Manifest) checkKind() error {
	switch {
	case !slices.Contains([]Kind{Vocabulary, Wasm, ONNX, Native}, m.Kind):
		return fmt.Errorf("its kind is %.40q: use vocabulary, wasm, model or native", m.Kind)
	case (m.Kind == Vocabulary) != (m.File == ""):
		return errors.New(`every kind of plugin but a vocabulary names its "file", and a vocabulary has none`)
	case (m.Kind == ONNX) != (m.Model != nil):
		return errors.New(`a model plugin, and no other, describes its "model"`)
	case m.Seconds < 0 || m.Seconds > MaxSeconds:
		return fmt.Errorf("it asks for %v seconds a photo; the limit is %d", m.Seconds, MaxSeconds)
	case m.Build != nil && len(m.Build.Command) == 0:
		return errors.New("its build has no command")
	case m.Kind != Vocabulary && len(m.Detects()) == 0:
		return errors.New("it has no concept of its own to detect: add one that is not built in, and has no definition")
	}
	return nil
}

func (m Manifest) checkFiles() error {
	if len(m.Extras) >= maxFiles {
		return fmt.Errorf("it has over %d files", maxFiles)
	}
	// Some file systems do not tell letter cases apart.
	taken := map[string]bool{FileName: true}
	for _, name := range m.Files() {
		if !matches(`^\w[\w.-]{0,99}$`, name) {
			return fmt.Errorf("the file %.100q must be a plain name, with no folder", name)
		}
		if taken[strings.ToLower(name)] {
			return fmt.Errorf("it has two files named %s", name)
		}
		taken[strings.ToLower(name)] = true
	}
	return nil
}

func (m Manifest) checkWords() error {
	if len(m.Concepts) > MaxConcepts || len(m.Networks) > MaxNetworks {
		return fmt.Errorf("it is over the limit of %d concepts and %d networks", MaxConcepts, MaxNetworks)
	}
	listed := map[string]bool{}
	for _, c := range m.Concepts {
		if c.ID != ontology.ID(c.ID) || photo.CheckConcept(c.ID) != nil {
			return fmt.Errorf("%.80q is not a concept id: use up to 64 lower-case letters, digits and underscores", c.ID)
		}
		if listed[c.ID] {
			return fmt.Errorf("it lists the concept %s twice", c.ID)
		}
		listed[c.ID] = true
	}
	if m.Ontology != nil {
		if err := m.Ontology.Validate(); err != nil {
			return fmt.Errorf("its ontology: %w", err)
		}
	}
	for _, n := range m.Networks {
		if err := n.Validate(); err != nil {
			return err
		}
		if !listed[n.Concept] {
			return fmt.Errorf("%s has a network, and is not among its concepts", n.Concept)
		}
	}
	return nil
}
