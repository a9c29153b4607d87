package main

import "github.com/descry-project/descry/sdk/scene"

// A design is what is decided about a network before it meets the data.
type design struct {
	concept               string
	necessary, contingent []scene.Cue
	opposites             []string
}

// regions is a cue of regions that cover an area. With no concepts, its name is its concept.
func regions(name string, area float32, concepts ...string) scene.Cue {
	if len(concepts) == 0 {
		concepts = []string{name}
	}
	return scene.Cue{Variable: name, Source: scene.Regions, Concepts: concepts, Area: area}
}

func coloured(colour string, cue scene.Cue) scene.Cue {
	cue.Colour = colour
	return cue
}

func network(concept string) scene.Cue {
	return scene.Cue{Variable: concept, Source: scene.Photo, Concepts: []string{concept}}
}

// Shares of a photo. The outlines leave out whatever is smaller than a trace.
const (
	trace = 0.008
	some  = 0.03
	much  = 0.25
)

type cues = []scene.Cue

var (
	indoor, outdoor = network("indoor"), network("outdoor")

	sky        = regions("sky", some)
	blueSky    = regions("blue_sky", some)
	water      = regions("water", some)
	snow       = regions("snow", some)
	sand       = regions("sand", some)
	grass      = regions("grass", some, "grass", "field")
	trees      = regions("trees", some, "tree")
	vegetation = regions("vegetation", some, "tree", "bush", "grass", "field")
	greenery   = coloured("green", regions("lush_vegetation", much, "tree", "bush", "grass", "field"))
	mountain   = regions("mountain", some)
	buildings  = regions("buildings", some, "building")
	paving     = regions("road_or_pavement", some, "road", "pavement")
	vehicles   = regions("road_vehicles", trace, "car", "bus", "truck", "motorcycle", "bicycle")
	furniture  = regions("furniture", some)
	room       = regions("floor_or_ceiling", some, "floor", "ceiling")
	table      = regions("table", some)
	food       = regions("food", some)
	bed        = regions("bed", some)
	sofa       = regions("sofa", some)
	tile       = regions("tile", some)
	sink       = regions("sink", trace)
	anyone     = regions("human_figure", trace, "person")
)

var scenes = []design{
	{"outdoor", nil, cues{sky, vegetation, water, mountain, paving, furniture, room}, []string{"indoor"}},
	{"indoor", nil, cues{furniture, room, regions("window_or_curtain", trace, "window", "curtain"), sky, vegetation, water, paving}, []string{"outdoor"}},
	{"winter", cues{outdoor}, cues{snow, regions("expanse_of_snow", much, "snow"), greenery, regions("skis", trace, "skis", "snowboard")}, []string{"summer"}},
	{"summer", cues{outdoor}, cues{greenery, network("beach"), blueSky, snow, regions("flowers", trace, "flower"), regions("evening_sky", some, "sunset_sky", "night_sky")}, []string{"winter"}},
	{"city", cues{outdoor}, cues{buildings, paving, vehicles, regions("signs", trace, "sign", "traffic_light", "parking_meter", "fire_hydrant"), grass, mountain}, []string{"countryside"}},
	{"countryside", cues{outdoor}, cues{regions("expanse_of_grass", much, "grass", "field"), grass, trees, sky, regions("livestock", trace, "farm_animal"), buildings, paving, anyone}, []string{"city"}},
	{"beach", cues{outdoor}, cues{sand, regions("sea", some), water, sky, regions("surfboard", trace), grass}, nil},
	{"forest", cues{outdoor}, cues{trees, regions("dense_trees", 0.4, "tree"), regions("stream", some, "river", "waterfall"), sky, buildings, anyone}, []string{"desert"}},
	{"desert", cues{outdoor}, cues{regions("expanse_of_bare_ground", much, "sand", "dirt", "rock", "gravel"), sand, blueSky, water, greenery, anyone}, []string{"forest"}},
	{"mountains", cues{outdoor}, cues{mountain, regions("expanse_of_mountain", much, "mountain"), regions("rock", some), sky, snow, regions("sea", some)}, nil},
	{"sunset", cues{outdoor}, cues{regions("sunset_sky", some), blueSky, water}, nil},
	{"night", nil, cues{regions("night_sky", some), coloured("dark", regions("darkness", 0.5, "natural", "artificial")), regions("day_sky", some, "blue_sky", "cloudy_sky"), buildings}, nil},
	{"kitchen", cues{indoor}, cues{regions("appliances", trace, "appliance"), regions("cabinets", some, "cabinet"), regions("counter", trace), sink, bed, sofa}, []string{"bathroom", "bedroom"}},
	{"bathroom", cues{indoor}, cues{regions("toilet", trace), sink, regions("mirror", trace), tile, regions("seats_or_tables", some, "seat", "table", "bed")}, []string{"kitchen", "bedroom"}},
	{"bedroom", cues{indoor}, cues{bed, regions("curtain", trace), regions("lamp", trace), tile, food}, []string{"kitchen", "bathroom"}},
	{"living_room", cues{indoor}, cues{sofa, regions("tv", trace), regions("chair", trace), regions("carpet", some), bed, food}, nil},
	{"office", cues{indoor}, cues{regions("computer", trace, "laptop", "keyboard", "mouse"), regions("screen", trace, "tv"), table, bed, food}, nil},
	{"meal", nil, cues{food, regions("tableware", trace), table, sky, vegetation}, nil},
	{"sports", nil, cues{anyone, regions("sports_equipment", trace), regions("court", some), snow, furniture}, nil},
}

var people = []design{
	{"person", nil, cues{anyone, {Variable: "face", Source: scene.Faces}, regions("skin", 0), regions("hair", 0), regions("cloth", 0)}, nil},
}
