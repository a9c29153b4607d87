package oquel

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The bounds of a Taken node that is open at one end.
const (
	firstDay = 1000_01_01
	lastDay  = 9999_12_31
)

// fact reads a fact about the file.
func (t *tokeniser) fact() (token, bool) {
	first := t.at
	k, length := t.keywordAt(first)
	if op, named := map[string]Op{"in folder": Folder, "named": Named, "tagged": Tagged}[k.word]; named {
		t.at += length
		return t.textFact(first, op), true
	}
	if k.word == "geotagged" {
		t.at += length
		return token{class: classFact, Node: Node{Op: Geotagged}}, true
	}
	if k.word == "taken" {
		t.at += length
	}
	start := t.at
	if found, ok := t.position(first); ok {
		return found, true
	}
	t.at = start
	if found, ok := t.period(first); ok {
		return found, true
	}
	if k.class != classFact {
		return token{}, false
	}
	if next, _ := t.keywordAt(start); k.word == "taken" && t.keyAt(start) != "" && (t.startsName(start) || next.class == classPreposition && !t.startsNumber(start+1)) {
		t.at = start // "Taken at night", "taken indoors".
		return token{class: classFiller}, true
	}
	t.at = min(max(t.at, first+length)+1, len(t.words))
	return t.fail(BadValue, first, "write a date as 2019, July 2019, 21 July 2019 or 2019-07-21"), true
}

func (t *tokeniser) startsNumber(i int) bool {
	key := t.keyAt(i)
	return key == "" || key[0] >= '0' && key[0] <= '9'
}

// nameEnders cannot be part of a name that is not in quotes.
const nameEnders = "()[]{},;&|"

func (t *tokeniser) textFact(first int, op Op) token {
	if t.at == len(t.words) {
		return t.fail(Syntax, first, `%q needs a name after it, such as "Rome"`, t.typed(t.spanFrom(first)))
	}
	w := t.words[t.at]
	text := w.key
	for t.at++; !w.quoted && t.at < len(t.words) && t.continuesName(); t.at++ {
		w.Span = w.through(t.words[t.at].Span)
	}
	if !w.quoted {
		text = t.typed(w.Span)
	}
	if text = strings.TrimSpace(text); text == "" || !w.quoted && strings.ContainsAny(text, nameEnders) {
		return t.fail(Syntax, first, `a name is missing here, such as "Rome"`)
	}
	return token{class: classFact, Node: Node{Op: op, Word: text}}
}

// continuesName lets a name without spaces, such as IMG_0042.jpg, go unquoted.
func (t *tokeniser) continuesName() bool {
	w := t.words[t.at]
	if w.Span == t.words[t.at-1].Span {
		return true
	}
	between := string(t.text[t.words[t.at-1].end():w.Start])
	return !w.quoted && strings.Trim(between, "_-.") == "" && !strings.ContainsAny(w.key, nameEnders)
}

// position reads "within 5 km of 48.85, 2.35".
func (t *tokeniser) position(first int) (token, bool) {
	if !t.accept("within") {
		return token{}, false
	}
	radius, found := t.number()
	if !found || !t.accept("km", "kilometres", "kilometers") {
		return token{}, false
	}
	t.accept("of")
	latitude, _ := t.number()
	t.accept(",")
	longitude, found := t.number()
	if !found || radius <= 0 || math.Abs(latitude) > 90 || math.Abs(longitude) > 180 {
		return t.fail(BadValue, first, `write a distance, a latitude and a longitude, as in "within 5 km of 48.85, 2.35"`), true
	}
	return token{class: classFact, Node: Node{Op: Within, Max: radius, Values: []float64{latitude, longitude}}}, true
}

// period reads "in 2019", "before July 2019", "between 2018 and 2020" or "in July".
func (t *tokeniser) period(first int) (token, bool) {
	relation := t.keyAt(t.at)
	t.accept("in", "on", "during", "from", "before", "after", "since", "until", "between")
	from, to, found := t.date()
	if !found {
		month := monthNamed(t.keyAt(t.at))
		if month == 0 || t.at == first || slices.Contains([]string{"before", "after", "since", "until", "between"}, relation) {
			return token{}, false
		}
		t.at++
		return token{class: classFact, Node: Node{Op: Month, Min: float64(month)}}, true
	}
	start, end := dayNumber(from), dayNumber(to.AddDate(0, 0, -1))
	switch {
	case relation == "before":
		start, end = firstDay, dayNumber(from.AddDate(0, 0, -1))
	case relation == "after":
		start, end = dayNumber(to), lastDay
	case relation == "since":
		end = lastDay
	case relation == "until":
		start = firstDay
	case relation == "between" && t.accept("and", "to") || relation == "from" && t.accept("to", "until"):
		_, to, found = t.date()
		end = dayNumber(to.AddDate(0, 0, -1))
	}
	if !found || start > end {
		return t.fail(BadValue, first, "a period needs two dates, the earlier first"), true
	}
	return token{class: classFact, Node: Node{Op: Taken, Min: start, Max: end}}, true
}

var dateLayouts = []struct {
	layout              string
	years, months, days int
}{
	{"2 January 2006", 0, 0, 1}, {"2 Jan 2006", 0, 0, 1}, {"January 2 , 2006", 0, 0, 1}, {"January 2 2006", 0, 0, 1},
	{"January 2006", 0, 1, 0}, {"Jan 2006", 0, 1, 0}, {"2006-1-2", 0, 0, 1}, {"2006-1", 0, 1, 0}, {"2006", 1, 0, 0},
}

// date reads a year, a month or a day. It returns its first day, and the day after its last.
func (t *tokeniser) date() (from, to time.Time, found bool) {
	phrases := t.phrasesAt(t.at)
	for _, form := range dateLayouts {
		length := strings.Count(form.layout, " ") + 1
		if length > len(phrases) {
			continue
		}
		from, err := time.Parse(form.layout, strings.ReplaceAll(phrases[length-1], "_", " "))
		if err == nil && from.Year() >= 1800 && from.Year() < 3000 {
			t.at += length
			return from, from.AddDate(form.years, form.months, form.days), true
		}
	}
	return from, to, false
}

func monthNamed(key string) time.Month {
	if day, err := time.Parse("January", key); err == nil {
		return day.Month()
	}
	return 0
}

func dayNumber(day time.Time) float64 {
	return float64(day.Year()*10000 + int(day.Month())*100 + day.Day())
}

func dayOf(number float64) time.Time {
	n := int(number)
	return time.Date(n/10000, time.Month(n/100%100), n%100, 0, 0, 0, 0, time.UTC)
}

// printPeriod uses whole years and months where it can.
func printPeriod(start, end float64) string {
	from, after := dayOf(start), dayOf(end).AddDate(0, 0, 1)
	layout := "2006-01-02"
	if from.Day() == 1 && after.Day() == 1 {
		layout = "2006-01"
		if from.Month() == time.January && after.Month() == time.January {
			layout = "2006"
		}
	}
	first, last := from.Format(layout), dayOf(end).Format(layout)
	switch {
	case start == firstDay && after.Year() >= 3000:
		return "taken until " + last
	case start == firstDay:
		return "taken before " + after.Format(layout)
	case end == lastDay && from.Year() >= 3000:
		return "taken after " + from.AddDate(0, 0, -1).Format(layout)
	case end == lastDay:
		return "taken since " + first
	case start == end:
		return "taken on " + first
	case first == last:
		return "taken in " + first
	}
	return "taken between " + first + " and " + last
}

func printNumber(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
