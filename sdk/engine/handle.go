package engine

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/metadata"
	"github.com/descry-project/descry/sdk/oquel"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/search"
)

// Handle answers a request in JSON. Pixels, tensors and files travel beside it, in buffers.
//
//	method         request         buffers         reply
//	about          {}                              About
//	inspect        InspectRequest  the file        InspectReply
//	backboneInput  PixelsRequest   RGBA            BackboneReply, and a buffer of RGB
//	analyse        PixelsRequest   RGBA, outputs   AnalyseReply
//	add            AddRequest                      AddReply
//	remove         RemoveRequest                   {}
//	list           ListRequest                     ListReply
//	browse         BrowseRequest                   BrowseReply
//	suggest        {}                              []string
//	searches       {}                              []SavedSearch
//	saveSearch     SavedSearch                     Change
//	forgetSearch   SavedSearch                     Change
//	backupHeader   {}                              BackupHeader
//	restoreHeader  BackupHeader                    {}
//	restorePhoto   BackupPhoto                     RestoredPhoto
//	damage         {}                              map[string]string
//	view           PhotoRequest                    View
//	search         SearchRequest                   SearchReply
//	explain        ExplainRequest                  search.Clause
//	scenes         PhotoRequest                    []photo.Label
//	scene          SceneRequest                    scene.Diagram
//	complete       CompleteRequest                 CompleteReply
//	compose        ComposeRequest                  ComposeReply
//	review         ReviewRequest                   ReviewReply
//	taxonomy       {}                              []Taxon
//	concepts       {}                              []ConceptCount
//	vocabulary     {}                              Vocabulary
//	label          LabelRequest                    Change
//	labelMany      LabelManyRequest                Change
//	reshape        ReshapeRequest                  Change
//	rename         RenameRequest                   Change
//	revert         Reversal                        Change
//	undo           PhotoRequest                    Change
//	teach          TeachRequest                    Change
//	relearn        {}                              Change
//	ontologies     {}                              []OntologySummary
//	ontology       OntologyRequest                 dl.Ontology
//	addOntology    OntologyRequest                 Change
//	removeOntology OntologyRequest                 Change
//	links          {}                              []alignment.Link
//	decide         DecideRequest                   Change
//	instances      InstancesRequest                InstancesReply
//	define         Macro                           Change
//	forget         ForgetRequest                   Change
//
// A malformed query is no error here: the reply is then {"diagnostic": oquel.Diagnostic}.
// Only an engine over a [Memory] answers add and remove.
func (e *Engine) Handle(method string, request []byte, buffers [][]byte) (reply []byte, replyBuffers [][]byte, err error) {
	handle, known := handlers[method]
	if !known {
		return nil, nil, fmt.Errorf("the engine has no method %.40q", method)
	}
	result, replyBuffers, err := handle(e, request, buffers)
	if diagnostic, ok := errors.AsType[*oquel.Diagnostic](err); ok {
		result = map[string]any{"diagnostic": diagnostic}
	} else if err != nil {
		return nil, nil, err
	}
	reply, err = json.Marshal(result)
	return reply, replyBuffers, err
}

type handler func(e *Engine, request []byte, buffers [][]byte) (any, [][]byte, error)

var handlers = map[string]handler{
	"about":          bare(about),
	"inspect":        buffered(InspectRequest.inspect),
	"backboneInput":  buffered(PixelsRequest.backboneInput),
	"analyse":        buffered(PixelsRequest.analyse),
	"add":            typed((*Engine).add),
	"remove":         typed((*Engine).remove),
	"list":           typed((*Engine).List),
	"records":        typed((*Engine).Records),
	"browse":         typed((*Engine).Browse),
	"suggest":        bare((*Engine).Suggest),
	"searches":       bare((*Engine).Searches),
	"saveSearch":     typed((*Engine).SaveSearch),
	"forgetSearch":   typed((*Engine).ForgetSearch),
	"backupHeader":   bare((*Engine).BackupHeader),
	"restoreHeader":  typed((*Engine).restoreHeader),
	"restorePhoto":   typed((*Engine).restorePhoto),
	"damage":         bare((*Engine).damage),
	"view":           typed((*Engine).View),
	"search":         typed((*Engine).Search),
	"explain":        typed((*Engine).Explain),
	"scenes":         typed((*Engine).Scenes),
	"scene":          typed((*Engine).Scene),
	"complete":       typed((*Engine).Complete),
	"compose":        typed((*Engine).Compose),
	"review":         typed((*Engine).Review),
	"taxonomy":       bare((*Engine).Taxonomy),
	"concepts":       bare((*Engine).Concepts),
	"vocabulary":     bare((*Engine).Vocabulary),
	"label":          typed((*Engine).Label),
	"labelMany":      typed((*Engine).LabelMany),
	"reshape":        typed((*Engine).Reshape),
	"rename":         typed((*Engine).Rename),
	"revert":         typed((*Engine).Revert),
	"undo":           typed((*Engine).Undo),
	"teach":          typed((*Engine).Teach),
	"relearn":        bare((*Engine).Relearn),
	"ontologies":     bare((*Engine).Ontologies),
	"ontology":       typed((*Engine).Ontology),
	"addOntology":    typed((*Engine).AddOntology),
	"removeOntology": typed((*Engine).RemoveOntology),
	"links":          bare((*Engine).Links),
	"decide":         typed((*Engine).Decide),
	"instances":      typed((*Engine).Instances),
	"define":         typed((*Engine).Define),
	"forget":         typed((*Engine).Forget),
}

// parse refuses unknown fields, so that a misspelt one is never dropped in silence.
func parse[Request any](text []byte) (request Request, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&request); err != nil {
		return request, fmt.Errorf("malformed request: %w", err)
	}
	return request, nil
}

func typed[Request, Reply any](method func(*Engine, Request) (Reply, error)) handler {
	return func(e *Engine, text []byte, _ [][]byte) (any, [][]byte, error) {
		request, err := parse[Request](text)
		if err != nil {
			return nil, nil, err
		}
		reply, err := method(e, request)
		return reply, nil, err
	}
}

func bare[Reply any](method func(*Engine) (Reply, error)) handler {
	return func(e *Engine, _ []byte, _ [][]byte) (any, [][]byte, error) {
		reply, err := method(e)
		return reply, nil, err
	}
}

func buffered[Request, Reply any](method func(Request, [][]byte) (Reply, [][]byte, error)) handler {
	return func(_ *Engine, text []byte, buffers [][]byte) (any, [][]byte, error) {
		request, err := parse[Request](text)
		if err != nil {
			return nil, nil, err
		}
		return method(request, buffers)
	}
}

// About describes this build of the engine.
type About struct {
	// Models holds each recogniser's current model. A record of another is stale.
	Models map[photo.Recogniser]string `json:"models"`
	// WorkingSide is the long side, in pixels, at which photos are analysed.
	WorkingSide     int     `json:"workingSide"`
	MaxPixels       int     `json:"maxPixels"`
	MaxBytes        int     `json:"maxBytes"`
	DefaultMinScore float32 `json:"defaultMinScore"`
}

func about(*Engine) (About, error) {
	models := map[photo.Recogniser]string{}
	for _, recogniser := range recognisers {
		models[recogniser] = annotate.Model(recogniser)
	}
	return About{models, annotate.WorkingSide, metadata.MaxPixels, metadata.MaxBytes, search.DefaultMinScore}, nil
}
