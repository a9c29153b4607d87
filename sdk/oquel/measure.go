package oquel

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

var numberWords = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")

var severalCounts = map[string][2]float64{
	"several": {3, Unbounded}, "a few": {2, 5}, "many": {5, Unbounded}, "a pair of": {2, 2},
}

// featureLimit is the greatest value of a measure: angles are in degrees, and the rest are shares.
func featureLimit(word string) float64 {
	switch word {
	case "hue":
		return 360
	case "orientation":
		return 180
	}
	return 1
}

// An interval is a comparison as typed: "at least", 30, with a per cent sign.
type interval struct {
	comparison string
	from, to   float64
	percent    bool
}

// measure reads a size, a count or a feature range.
func (t *tokeniser) measure() (token, bool) {
	first := t.at
	if word := t.acceptKeyword(classSeveral); word != "" {
		return token{class: classCount, Node: Node{Op: Count, Min: severalCounts[word][0], Max: severalCounts[word][1]}}, true
	}
	feature := t.acceptKeyword(classFeature)
	sized := feature == "" && t.acceptKeyword(classSize) != ""
	if feature != "" || sized {
		t.accept("is", "of")
	}
	in, found := t.interval(feature != "" || sized)
	switch {
	case feature != "" && found:
		return t.feature(first, feature, in), true
	case feature != "":
		return t.fail(Syntax, first, "%s needs a range, as in \"%[1]s between 10 and 40\"", feature), true
	case found && in.percent:
		return t.size(first, in), true
	case sized:
		return t.fail(Syntax, first, `a size is a share of the photo, as in "size at least 30%%"`), true
	case found:
		return t.count(first, in), true
	}
	t.at = first
	if word := t.acceptKeyword(classRange); word != "" {
		example := cmp.Or(map[string]string{"between": "10% and 30%"}[word], "30%")
		return t.fail(Syntax, first, `%q needs a size or a count after it, as in "%[1]s %s"`, word, example), true
	}
	return token{}, false
}

// interval also takes "above" and the like, after the name of a measure or before a percentage.
func (t *tokeniser) interval(measured bool) (in interval, found bool) {
	in.comparison = t.acceptKeyword(classRange)
	if in.comparison == "" {
		k, length := t.keywordAt(t.at)
		in.comparison = map[string]string{
			"above": "more than", "larger than": "more than", "below": "less than", "smaller than": "less than", "near": "about",
		}[k.word]
		if in.comparison != "" {
			t.at += length
			if !measured && !slices.Contains([]string{"%", "percent", "per"}, t.keyAt(t.at+1)) {
				return in, false
			}
		}
	}
	if in.comparison != "" && in.comparison != "between" && t.accept("half") {
		return interval{in.comparison, 50, 50, true}, true
	}
	if in.from, found = t.number(); !found {
		return in, false
	}
	in.to, in.percent = in.from, t.percent()
	if in.comparison == "between" {
		t.accept("and", "to", "&")
		in.to, found = t.number()
		in.percent = t.percent() || in.percent
	} else if in.comparison == "" && t.keyAt(t.at) == "or" {
		if in.comparison = map[string]string{"more": "at least", "fewer": "at most", "less": "at most"}[t.keyAt(t.at+1)]; in.comparison != "" {
			t.at += 2
		}
	}
	return in, found
}

// startsName reports whether a noun or a word that describes one starts here.
func (t *tokeniser) startsName(i int) bool {
	k, _ := t.keywordAt(i)
	_, length := t.nameAt(i, false)
	return length > 0 || keywordToken(k).class == classProperty
}

func (t *tokeniser) number() (float64, bool) {
	key := t.keyAt(t.at)
	value, err := strconv.ParseFloat(key, 64)
	if n := slices.Index(numberWords, key); n >= 0 {
		value = float64(n)
	} else if err != nil || strings.Trim(key, "0123456789.-") != "" {
		return 0, false
	}
	t.at++
	return value, true
}

func (t *tokeniser) percent() bool {
	if t.keyAt(t.at) == "per" && t.keyAt(t.at+1) == "cent" {
		t.at++
	}
	return t.accept("%", "percent", "cent")
}

// bounds gives the interval's ends, on a scale from 0 to limit.
func (in interval) bounds(limit float64) (from, to float64) {
	switch in.comparison {
	case "at least", "more than":
		return in.from, limit
	case "at most", "less than":
		return 0, in.from
	case "between":
		return in.from, in.to
	}
	margin := max(in.from/5, limit/50)
	return max(in.from-margin, 0), min(in.from+margin, limit)
}

func (in interval) within(limit float64) bool {
	return min(in.from, in.to) >= 0 && max(in.from, in.to) <= limit
}

// share turns a percentage into a share that prints back exactly.
func share(percentage float64) float64 { return math.Round(percentage*1e4) / 1e6 }

func (t *tokeniser) size(first int, in interval) token {
	if !in.within(100) || in.from > in.to {
		return t.fail(BadValue, first, "a size runs from 0%% to 100%%, the smaller number first")
	}
	from, to := in.bounds(100)
	return token{class: classSize, Node: Node{Op: Size, Min: share(from), Max: share(to)}}
}

func (t *tokeniser) feature(first int, word string, in interval) token {
	if featureLimit(word) > 1 {
		t.accept("degrees")
		if !in.within(featureLimit(word)) || in.percent {
			return t.fail(BadValue, first, "%s runs from 0 to %g degrees", word, featureLimit(word))
		}
		from, to := in.bounds(featureLimit(word))
		return token{class: classProperty, Node: Node{Op: Feature, Word: word, Min: from, Max: to}}
	}
	if !in.percent && in.within(1) {
		in.from, in.to = in.from*100, in.to*100
	}
	if !in.within(100) || in.from > in.to {
		return t.fail(BadValue, first, "%s runs from 0%% to 100%%, the smaller number first", word)
	}
	from, to := in.bounds(100)
	return token{class: classProperty, Node: Node{Op: Feature, Word: word, Min: share(from), Max: share(to)}}
}

func (t *tokeniser) count(first int, in interval) token {
	const most = 999
	from, to := in.from, in.to
	switch in.comparison {
	case "at least":
		to = Unbounded
	case "more than":
		from, to = from+1, Unbounded
	case "at most":
		from = 0
	case "less than":
		from, to = 0, to-1
	case "about":
		from, to = max(from-1, 1), min(to+1, most)
	}
	if !in.within(most) || from > min(to, most) || in.from != math.Trunc(in.from) || in.to != math.Trunc(in.to) {
		return t.fail(BadValue, first, "a count is a whole number from 0 to %d, the smaller first; for a size, add %%", most)
	}
	return token{class: classCount, Node: Node{Op: Count, Min: from, Max: to}}
}

// numericColour reads #ff8000, rgb(255, 128, 0) or hsv(30, 100%, 100%).
func (t *tokeniser) numericColour() (token, bool) {
	first, key := t.at, t.keyAt(t.at)
	if digits, hex := strings.CutPrefix(key, "#"); hex {
		t.at++
		if len(digits) == 3 {
			digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
		}
		packed, err := strconv.ParseUint(digits, 16, 32)
		if err != nil || len(digits) != 6 {
			return t.fail(BadValue, first, "a colour needs three or six hexadecimal digits, as in #ff8000"), true
		}
		values := []float64{float64(packed >> 16), float64(packed >> 8 & 255), float64(packed & 255)}
		return token{class: classProperty, Node: Node{Op: RGB, Values: values}}, true
	}
	if !t.accept("rgb", "hsv") {
		return token{}, false
	}
	limits := map[string][]float64{"rgb": {255, 255, 255}, "hsv": {360, 100, 100}}[key]
	bracketed, valid := t.accept("("), true
	var values []float64
	for i, limit := range limits {
		if i > 0 {
			t.accept(",")
		}
		value, found := t.number()
		valid = valid && found && value >= 0 && value <= limit
		valid = (!t.percent() || limit == 100) && valid
		values = append(values, value)
	}
	if bracketed && !t.accept(")") || !valid {
		return t.fail(BadValue, first, "write %s with three numbers, up to %[1]s(%g, %g, %g)", key, limits[0], limits[1], limits[2]), true
	}
	return token{class: classProperty, Node: Node{Op: Op(key), Values: values}}, true
}
