// Command wordnet writes the extracts of sdk/ontology from WordNet 3.0's
// database files, which Debian's wordnet-base installs:
//
//	go run ./scripts/wordnet thesaurus /usr/share/wordnet > sdk/ontology/thesaurus.txt
//	go run ./scripts/wordnet hypernyms /usr/share/wordnet > sdk/ontology/mine/hypernyms.txt
package main

import (
	"fmt"
	"os"
	"strings"
)

var extracts = map[string]func(*database) ([]string, error){"thesaurus": extract, "hypernyms": hypernyms}

func main() {
	if len(os.Args) != 3 || extracts[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: wordnet thesaurus|hypernyms FOLDER")
		os.Exit(2)
	}
	if err := run(extracts[os.Args[1]], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "wordnet:", err)
		os.Exit(1)
	}
}

func run(extract func(*database) ([]string, error), folder string) error {
	db, err := readDatabase(os.DirFS(folder))
	if err != nil {
		return err
	}
	lines, err := extract(db)
	if err != nil {
		return err
	}
	_, err = fmt.Print(db.notice, strings.Join(lines, "\n"), "\n")
	return err
}
