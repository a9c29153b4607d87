package formats

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/descry-project/descry/sdk/ontology/alignment"
)

type sssomHeader struct {
	Prefixes map[string]string `yaml:"curie_map"`
	ID       string            `yaml:"mapping_set_id"`
	Licence  string            `yaml:"license"`
	Tool     string            `yaml:"mapping_tool"`
}

// predicates are those that are written. In SKOS, a broadMatch leads to the broader concept.
var predicates = map[string]alignment.Relation{
	"skos:exactMatch": alignment.Same, "skos:broadMatch": alignment.Narrower, "skos:narrowMatch": alignment.Broader, "skos:relatedMatch": alignment.Related,
}

var otherPredicates = map[string]alignment.Relation{
	"skos:closeMatch": alignment.Same, "owl:equivalentClass": alignment.Same, "owl:sameAs": alignment.Same, "rdfs:subClassOf": alignment.Narrower,
}

const (
	byPerson  = "semapv:ManualMappingCuration"
	byMachine = "semapv:InstanceBasedMatching"
)

func readSSSOM(text string) []alignment.Link {
	if !utf8.ValidString(text) {
		fail("an SSSOM file must be in UTF-8")
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	var comment strings.Builder
	for line := range strings.Lines(text) {
		if line[0] != '#' && strings.TrimSpace(line) != "" {
			break
		}
		comment.WriteString(strings.TrimLeft(strings.TrimRight(line, " \t\n"), "#") + "\n")
		text = text[len(line):]
	}
	var header sssomHeader
	if err := yaml.Unmarshal([]byte(comment.String()), &header); err != nil {
		fail("the header of the SSSOM file: %w", err)
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = '\t', -1, true
	rows, err := reader.ReadAll()
	check(err)
	links := []alignment.Link{}
	var headings []string
	for _, row := range rows {
		for i := range row {
			row[i] = strings.TrimSpace(row[i])
		}
		if headings == nil {
			if slices.Contains(row, "subject_id") && slices.Contains(row, "predicate_id") && slices.Contains(row, "object_id") {
				headings = row
			}
			continue
		}
		cells := map[string]string{}
		for i, cell := range row[:min(len(row), len(headings))] {
			cells[headings[i]] = cell
		}
		if strings.Join(row, "") != "" && cells["subject_id"] != "sssom:NoTermFound" && cells["object_id"] != "sssom:NoTermFound" {
			links = append(links, header.link(cells))
		}
	}
	if headings == nil {
		fail("it is neither Alignment RDF nor SSSOM, which has columns subject_id, predicate_id and object_id, parted by tabs")
	}
	return links
}

func (h sssomHeader) link(cells map[string]string) alignment.Link {
	term := func(side string) alignment.Term {
		id := cells[side+"_id"]
		if prefix, local, _ := strings.Cut(id, ":"); h.Prefixes[prefix] != "" {
			id = h.Prefixes[prefix] + local
		}
		t := alignment.TermOf(id)
		if t.IRI != "" {
			t.Name = cmp.Or(cells[side+"_label"], t.Name)
		}
		return t
	}
	predicate := short(cells["predicate_id"])
	link := alignment.Link{
		From: term("subject"), To: term("object"), Confidence: confidence(cells["confidence"]),
		Relation: cmp.Or(predicates[predicate], otherPredicates[predicate], alignment.Related),
	}
	if strings.EqualFold(cells["predicate_modifier"], "Not") {
		link.Verdict = alignment.Rejected
	} else if cells["mapping_justification"] == byPerson {
		link.Verdict = alignment.Accepted
	}
	return link
}

func writeSSSOM(links []alignment.Link) []byte {
	header := sssomHeader{
		Prefixes: map[string]string{"skos": long("skos:"), "semapv": "https://w3id.org/semapv/vocab/"},
		Licence:  "https://w3id.org/sssom/license/unspecified", Tool: "Descry",
	}
	prefixes := map[string]string{}
	cells := func(t alignment.Term) (id, label string) {
		namespace, local := alignment.Split(t.Identifier())
		if prefixes[namespace] == "" {
			prefixes[namespace] = fmt.Sprint("source", len(prefixes)+1)
			header.Prefixes[prefixes[namespace]] = namespace
		}
		// A spreadsheet would take a label that starts with a sign for a formula.
		return prefixes[namespace] + ":" + local, strings.TrimLeftFunc(t.Name, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("=+-@", r) })
	}
	rows := [][]string{{"subject_id", "subject_label", "predicate_id", "predicate_modifier", "object_id", "object_label", "mapping_justification", "confidence"}}
	for _, l := range links {
		from, fromLabel := cells(l.From)
		to, toLabel := cells(l.To)
		modifier, justification := "", byMachine
		if l.Verdict != "" {
			justification = byPerson
		}
		if l.Verdict == alignment.Rejected {
			modifier = "Not"
		}
		rows = append(rows, []string{from, fromLabel, keyOf(predicates, l.Relation), modifier, to, toLabel, justification, fmt.Sprintf("%.4f", l.Confidence)})
	}
	var table, file bytes.Buffer
	writer := csv.NewWriter(&table)
	writer.Comma = '\t'
	check(writer.WriteAll(rows))
	header.ID = fmt.Sprintf("urn:descry:mappings:%.8x", sha256.Sum256(table.Bytes()))
	text, err := yaml.Marshal(header)
	check(err)
	for line := range bytes.Lines(text) {
		file.WriteString("#" + string(line))
	}
	return append(file.Bytes(), table.Bytes()...)
}
