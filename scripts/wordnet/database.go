package main

import (
	"io/fs"
	"strconv"
	"strings"
)

// Lexicographer files, as numbered in lexnames(5WN).
const (
	animals   = 5
	artefacts = 6
	foods     = 13
	landforms = 17
	people    = 18
	plants    = 20
)

type synset struct {
	file int
	// words keep their capitals.
	words     []string
	hypernyms []string
	// marked is set for a proper name, and for slang, slurs and the like.
	marked bool
}

type database struct {
	// notice is WordNet's licence. Its lines start with "#", which sorts before any word.
	notice  string
	synsets map[string]*synset
	// senses lists each noun's synsets, commonest first.
	senses map[string][]string
	// counts holds how often word#number was met in WordNet's tagged texts.
	counts map[string]int
	// plurals maps an irregular form to its singular.
	plurals map[string]string
}

// readDatabase reads the noun files, whose format is in wndb(5WN).
func readDatabase(folder fs.FS) (*database, error) {
	db := &database{synsets: map[string]*synset{}, senses: map[string][]string{}, counts: map[string]int{}, plurals: map[string]string{}}
	for name, read := range map[string]func(fields []string){
		"data.noun": db.addSynset, "index.noun": db.addWord, "cntlist.rev": db.addCount,
		"noun.exc": func(fields []string) { db.plurals[fields[0]] = fields[1] },
	} {
		text, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(text)) {
			if fields := strings.Fields(line); line[0] != ' ' {
				read(fields)
			} else if name == "data.noun" {
				db.notice += strings.TrimSpace("# "+strings.Join(fields[1:], " ")) + "\n"
			}
		}
	}
	return db, nil
}

func number(text string, base int) int {
	n, _ := strconv.ParseInt(text, base, 32)
	return int(n)
}

func (db *database) addSynset(fields []string) {
	s := &synset{file: number(fields[1], 10)}
	db.synsets[fields[0]] = s
	for i := range number(fields[3], 16) {
		s.words = append(s.words, fields[4+2*i])
	}
	pointers := fields[4+2*len(s.words):]
	for i := range number(pointers[0], 10) {
		switch symbol, target, whole := pointers[1+4*i], pointers[2+4*i], pointers[4+4*i] == "0000"; {
		case symbol == "@":
			s.hypernyms = append(s.hypernyms, target)
		case symbol == "@i", symbol == ";u" && (whole || s.file == people):
			s.marked = true
		}
	}
}

func (db *database) addWord(fields []string) {
	db.senses[fields[0]] = fields[len(fields)-number(fields[2], 10):]
}

func (db *database) addCount(fields []string) {
	if word, _, noun := strings.Cut(fields[0], "%1:"); noun {
		db.counts[word+"#"+fields[1]] = number(fields[2], 10)
	}
}
