// Package pagetext weighs what is written about a photo against what a recogniser saw in it,
// after Belkhatir, "Web contextual information in visual index structures".
//
// [Terms] finds the things that some passages name, and [Fuse] pairs them with the photo's
// regions. Package [github.com/descry-project/descry/sdk/pagetext/sources] reads passages from files.
package pagetext

import "strings"

// A Source is the place where a passage stood.
type Source string

// The sources.
const (
	Caption    Source = "caption" // In the photo's file or its sidecar.
	Alt        Source = "alt"
	Figcaption Source = "figcaption"
	Title      Source = "title"
	FileName   Source = "name"  // Of an image on a page.
	Block      Source = "block" // The text around an image.
)

var impacts = map[Source]float32{Caption: 0.9, Alt: 0.9, Figcaption: 0.85, Title: 0.75, FileName: 0.5, Block: 0.4}

// Impact is the chance that a thing named in this place is in the photo. It is 0 for a source of a later release.
func (s Source) Impact() float32 { return impacts[s] }

// A Passage is a piece of text about one photo.
type Passage struct {
	Source Source `json:"source"`
	Text   string `json:"text"`
	// From is the path of the page or sidecar. It is empty for the photo's own file.
	From string `json:"from,omitempty"`
	// Foreign marks text that is declared not to be in English, where "chat" and "bad" mean other things.
	Foreign bool `json:"foreign,omitempty"`
}

// MaxLength is the most characters kept of a passage, and MaxPassages the most passages weighed for a photo.
const (
	MaxLength   = 600
	MaxPassages = 32
)

// Tidy puts text on one line, and cuts it between words at [MaxLength].
func Tidy(text string) string {
	text = strings.Join(strings.Fields(strings.ToValidUTF8(text, "\ufffd")), " ")
	if letters := []rune(text); len(letters) > MaxLength {
		text = string(letters[:MaxLength])
		if end := strings.LastIndexByte(text, ' '); end > 0 {
			text = text[:end]
		}
	}
	return text
}
