package detect

import (
	"github.com/descry-project/descry/sdk/ontology/guide"
	"github.com/descry-project/descry/sdk/ontology/mined"
	"github.com/descry-project/descry/sdk/plugin"
)

// Skipped returns an empty finding where the plugin is guided, and the ontology sees too little chance of its concepts to run it.
func (j Job) Skipped() *Finding {
	if _, worth := j.advice(); worth {
		return nil
	}
	return &Finding{Stamp: j.Set.Stamp(j.Plugin)}
}

// advice gives a guided detector its zone. A record with no regions is a trial, which must run.
func (j Job) advice() (zone *plugin.Box, worth bool) {
	if !j.Plugin.Guided || len(j.Record.Regions) == 0 {
		return nil, true
	}
	box, worth := guide.Advise(mined.Shipped(), j.Set.Ontology(), j.Record, j.Plugin.Detects())
	return &plugin.Box{brief(box[0]), brief(box[1]), brief(box[2]), brief(box[3])}, worth
}
