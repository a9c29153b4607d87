package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/descry-project/descry/host/internal/atomicfile"
	"github.com/descry-project/descry/host/library"
	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/ontology/formats"
	"github.com/descry-project/descry/sdk/ontology/tools"
)

type ontologyCommand struct {
	Import ontologyImportCommand `cmd:"" help:"Make the concepts of an OWL, SKOS or fuzzyDL file into query words."`
	Export ontologyExportCommand `cmd:"" help:"Write an imported ontology, or another file, as OWL 2."`
	List   ontologyListCommand   `cmd:"" help:"List the ontologies in use, and their words."`
	Remove ontologyRemoveCommand `cmd:"" help:"Take an ontology out of the library."`
	Ask    ontologyAskCommand    `cmd:"" help:"Answer the queries in a fuzzyDL file."`
	Build  ontologyBuildCommand  `cmd:"" help:"Mine an ontology from the library, or from a COCO or VOC set."`
	Match  ontologyMatchCommand  `cmd:"" help:"Link the words of vocabularies by what their photos look like."`
	Merge  ontologyMergeCommand  `cmd:"" help:"Make one ontology of several vocabularies."`
	Links  ontologyLinksCommand  `cmd:"" help:"Accept, reject, list or convert links. Accepted ones widen queries."`
}

func readOntology(path string, logic fuzzy.Logic) (*dl.Ontology, error) {
	imported, err := parseFile(path, formats.MaxSize, func(file []byte) (tools.ImportReply, error) {
		return tools.Import(tools.ImportRequest{Logic: logic}, file)
	})
	if err != nil {
		return nil, err
	}
	return imported.Ontology, nil
}

type ontologyImportCommand struct {
	File  string      `arg:"" help:"RDF/XML, Turtle, OWL/XML, functional syntax or fuzzyDL."`
	Name  string      `help:"What to call it. The default is the file's name. One of the same name is replaced."`
	Logic fuzzy.Logic `placeholder:"zadeh|goedel|lukasiewicz|product" help:"The operators to use, in place of the file's."`
	libraryOption
	jsonOption
}

func (*ontologyImportCommand) Help() string {
	return `Example:

    descry ontology import holidays.owl
    descry search "BeachImage, no people"`
}

func (c *ontologyImportCommand) Run(out *terminal) error {
	o, err := readOntology(c.File, c.Logic)
	if err != nil {
		return err
	}
	opened, err := library.Create(c.Library)
	if err != nil {
		return err
	}
	s, name := session{opened, opened.Engine()}, cmp.Or(c.Name, strings.TrimSuffix(filepath.Base(c.File), filepath.Ext(c.File)))
	if _, err = s.AddOntology(engine.OntologyRequest{Name: name, Ontology: o}); err == nil {
		err = listOntologies(out, s, name, c.JSON)
	}
	return errors.Join(err, s.close(out))
}

// listOntologies shows the library's own of one name, or all.
func listOntologies(out *terminal, s session, name string, asJSON bool) error {
	summaries, err := s.Ontologies()
	for _, summary := range summaries {
		switch {
		case name != "" && (summary.Name != name || summary.Plugin):
		case asJSON:
			err = errors.Join(err, out.printJSON(summary))
		default:
			printOntology(out, summary)
		}
	}
	return err
}

func printOntology(out *terminal, o engine.OntologySummary) {
	const mostWords, mostWarnings = 40, 10
	if o.Plugin {
		o.Name += " (plugin)"
	}
	out.print("%s: %s, %s", o.Name, count(o.Axioms, "axiom"), count(len(o.Words), "word"))
	if len(o.Words) > 0 {
		out.print("  %s", strings.Join(abridge(o.Words, mostWords), ", "))
	}
	for _, warning := range abridge(o.Warnings, mostWarnings) {
		out.print("  note: %s", warning)
	}
}

func abridge(items []string, most int) []string {
	if len(items) <= most {
		return items
	}
	return append(items[:most:most], fmt.Sprintf("and %d more", len(items)-most))
}

type ontologyListCommand struct {
	libraryOption
	jsonOption
}

func (c *ontologyListCommand) Run(out *terminal) error {
	return c.withSession(out, func(s session) error { return listOntologies(out, s, "", c.JSON) })
}

type ontologyRemoveCommand struct {
	Name string `arg:"" help:"As 'descry ontology list' shows it."`
	libraryOption
}

func (c *ontologyRemoveCommand) Run(out *terminal) error {
	return c.withSession(out, func(s session) error {
		if _, err := s.RemoveOntology(engine.OntologyRequest{Name: c.Name}); err != nil {
			return err
		}
		out.note("Removed %s.", c.Name)
		return s.Sync()
	})
}

type ontologyExportCommand struct {
	Source string         `arg:"" help:"The name of an imported ontology, or a file to convert."`
	Output string         `arg:"" help:"The file to write: .owl or .rdf, .ttl, .owx, .ofn, or .json for a plugin."`
	Syntax formats.Syntax `placeholder:"rdfxml|turtle|owlxml|functional|json" help:"The default follows the file's name."`
	Force  bool           `help:"Replace the file if it exists."`
	libraryOption
}

func (c *ontologyExportCommand) Run(out *terminal) (err error) {
	var o *dl.Ontology
	if info, statErr := os.Stat(c.Source); statErr == nil && !info.IsDir() {
		o, err = readOntology(c.Source, "")
	} else {
		err = c.withSession(out, func(s session) (err error) {
			o, err = s.Ontology(engine.OntologyRequest{Name: c.Source})
			return err
		})
	}
	if err != nil {
		return err
	}
	return writeOntology(out, o, c.Output, c.Syntax, c.Force)
}

// writeOntology takes an empty syntax from the file's name.
func writeOntology(out *terminal, o *dl.Ontology, path string, syntax formats.Syntax, replace bool) error {
	if err := mayWrite(path, replace); err != nil {
		return err
	}
	byName := map[string]formats.Syntax{".ttl": formats.Turtle, ".owx": formats.OWLXML, ".ofn": formats.Functional, ".json": tools.JSON}
	exported, err := tools.Export(tools.ExportRequest{Ontology: *o, Syntax: cmp.Or(syntax, byName[strings.ToLower(filepath.Ext(path))], formats.RDFXML)})
	if err != nil {
		return err
	}
	if err := atomicfile.Write(path, exported.File, 0o644); err != nil {
		return err
	}
	for _, omitted := range abridge(exported.Omitted, 10) {
		out.note("Left out: %s", omitted)
	}
	out.note("Wrote %s.", path)
	return nil
}
