// Command wordnet writes the thesaurus of sdk/ontology from WordNet 3.0's
// database files, which Debian's wordnet-base installs:
//
//	go run ./scripts/wordnet /usr/share/wordnet > sdk/ontology/thesaurus.txt
package main

import (
	"fmt"
	"os"
	"strings"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: wordnet FOLDER")
		os.Exit(2)
	}
	if err := run(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "wordnet:", err)
		os.Exit(1)
	}
}

func run(folder string) error {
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
