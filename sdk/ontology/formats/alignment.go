package formats

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/descry-project/descry/sdk/ontology/alignment"
)

// The syntaxes of alignments.
const (
	// AlignmentAPI is the RDF of the Alignment API, at level 0. It has no way to say that a link is wrong.
	AlignmentAPI Syntax = "rdf"
	// SSSOM is the Simple Standard for Sharing Ontological Mappings: a table under a header in YAML.
	SSSOM Syntax = "sssom"
)

// ReadAlignment reads links in either syntax, which it tells by the content. They are valid.
func ReadAlignment(data []byte) (links []alignment.Link, err error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("the file is over the limit of %d MB", MaxSize>>20)
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, err
	}
	defer catch(&err)
	if startsXML.Match(bytes.TrimSpace(data)) {
		links = readCells(readRDFXML(readXML(data)))
	} else {
		links = readSSSOM(string(data))
	}
	if len(links) > alignment.MaxLinks {
		fail("it has more than %d links", alignment.MaxLinks)
	}
	for i, link := range links {
		if err := link.Validate(); err != nil {
			fail("link %d: %w", i+1, err)
		}
	}
	return links, nil
}

// WriteAlignment writes valid links. [AlignmentAPI] leaves out the rejected ones.
func WriteAlignment(links []alignment.Link, syntax Syntax) (data []byte, err error) {
	defer catch(&err)
	switch syntax {
	case AlignmentAPI:
		return writeCells(links), nil
	case SSSOM:
		return writeSSSOM(links), nil
	default:
		return nil, fmt.Errorf("%.40q is not %s or %s", syntax, AlignmentAPI, SSSOM)
	}
}

const alignmentNamespace = "http://knowledgeweb.semanticweb.org/heterogeneity/alignment"

// alignmentName returns a name's part in that namespace, which files write both with and without its "#".
func alignmentName(iri string) string {
	local, _ := strings.CutPrefix(iri, alignmentNamespace)
	return strings.TrimPrefix(local, "#")
}

var cellRelations = map[string]alignment.Relation{
	"=": alignment.Same, "<": alignment.Narrower, ">": alignment.Broader, "~": alignment.Related,
	"EquivRelation": alignment.Same, "SubsumedRelation": alignment.Narrower, "SubsumeRelation": alignment.Broader,
}

func readCells(g *graph) []alignment.Link {
	links, aligned := []alignment.Link{}, false
	order, about := g.subjects()
	for _, subject := range order {
		values := map[string]string{}
		for _, t := range about[subject] {
			values[alignmentName(t.predicate)] = strings.TrimSpace(t.object.text)
		}
		kind := alignmentName(values["rdf:type"])
		if aligned = aligned || kind == "Alignment"; kind != "Cell" {
			continue
		}
		from, to, written := values["entity1"], values["entity2"], cmp.Or(values["relation"], "=")
		if from == "" || to == "" || anonymous(from) || anonymous(to) {
			fail("cell %d does not join two named entities: only level 0 is read", len(links)+1)
		}
		link := alignment.Link{From: alignment.TermOf(long(from)), To: alignment.TermOf(long(to)), Confidence: confidence(values["measure"])}
		// Some files name a relation by its Java class. One that Descry does not know must not widen a query.
		link.Relation = cmp.Or(cellRelations[written[strings.LastIndexByte(written, '.')+1:]], alignment.Related)
		if written == "%" {
			link.Relation, link.Verdict = alignment.Same, alignment.Rejected
		}
		links = append(links, link)
	}
	if !aligned {
		fail("the RDF holds no Alignment")
	}
	return links
}

func confidence(text string) float64 {
	value, err := strconv.ParseFloat(cmp.Or(text, "1"), 64)
	if err != nil {
		fail("the confidence %.40q is not a number such as 0.8", text)
	}
	return value
}

// writeCells nests its elements as the Alignment API does, since many tools read the file as plain XML.
func writeCells(links []alignment.Link) []byte {
	b := bytes.NewBufferString(xml.Header)
	fmt.Fprintf(b, "<rdf:RDF xmlns=\"%s#\"\n    xmlns:rdf=\"%s\">\n<Alignment>\n  <xml>yes</xml>\n  <level>0</level>\n  <type>**</type>\n", alignmentNamespace, long("rdf:"))
	if len(links) > 0 {
		for i, t := range []alignment.Term{links[0].From, links[0].To} {
			namespace, _ := alignment.Split(t.Identifier())
			fmt.Fprintf(b, "  <onto%d><Ontology rdf:about=\"%s\"/></onto%[1]d>\n", i+1, escape(strings.TrimSuffix(namespace, "#")))
		}
	}
	for _, l := range links {
		if l.Verdict != alignment.Rejected {
			fmt.Fprintf(b, `  <map>
    <Cell>
      <entity1 rdf:resource="%s"/>
      <entity2 rdf:resource="%s"/>
      <relation>%s</relation>
      <measure rdf:datatype="%s">%.4f</measure>
    </Cell>
  </map>
`, escape(l.From.Identifier()), escape(l.To.Identifier()), escape(string(l.Relation)), long("xsd:float"), l.Confidence)
		}
	}
	b.WriteString("</Alignment>\n</rdf:RDF>\n")
	return b.Bytes()
}
