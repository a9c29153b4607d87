package main

import (
	"log"
	"maps"
	"slices"
	"strings"

	"github.com/descry-project/descry/scripts/internal/dataset"
	"github.com/descry-project/descry/sdk/annotate/recognise"
)

const (
	skies  = "blue_sky cloudy_sky sunset_sky night_sky"
	waters = "lake sea river waterfall"
	// objects are COCO's. They are countable, and the teacher boxes them wherever it sees them.
	objects = `person bicycle car motorcycle airplane bus train truck boat traffic_light fire_hydrant stop_sign parking_meter bench
		bird cat dog horse sheep cow elephant bear zebra giraffe backpack umbrella handbag tie suitcase frisbee skis snowboard ball kite
		baseball_bat baseball_glove skateboard surfboard tennis_racket bottle wine_glass cup fork knife spoon bowl banana apple sandwich
		orange broccoli carrot hot_dog pizza donut cake chair sofa potted_plant bed table toilet tv laptop mouse remote keyboard phone
		microwave oven toaster sink refrigerator book clock vase scissors teddy_bear hair_drier toothbrush`
)

var (
	// families are names whose borders even people draw differently.
	families = []string{skies, waters, "tree bush", "grass field", "road pavement", "mountain rock", "building outdoor_wall"}

	materials = []string{"brick", "carpet", "cloth", "foliage", "hair", "skin", "snow", "stone", "tile", "water", "wood", ""}

	// impliedMaterials are what a name may be made of when no material is given. "-" is none of ours.
	impliedMaterials = map[string]string{
		"person": "skin hair cloth", "tree bush": "foliage", "snow": "snow", waters + " water": "water", "carpet": "carpet",
		"cloth curtain tie": "cloth", "rock": "stone", "grass field flower potted_plant broccoli": "foliage -", "mountain gravel": "stone foliage -",
		"bed sofa umbrella backpack handbag suitcase tent teddy_bear kite": "cloth -",
	}

	// usualKinds are the names that a wider label mostly stands for, and rareKinds those that it also may.
	usualKinds = map[string]string{
		"stanford sky": skies, "stanford tree": "tree bush", "stanford grass": "grass field", "stanford water": waters,
		"stanford mountain": "mountain rock", "stanford road": "road pavement", "stanford building": "building outdoor_wall",
		"scenes water": waters, "people skin": "person", "people hair": "person", "people cloth": "person",
		"materials water": waters, "materials carpet": "carpet", "materials foliage": "tree bush potted_plant",
	}
	rareKinds = map[string]string{
		"stanford road": "dirt sand gravel railway floor court", "stanford building": "wall window door bridge",
	}
)

// chooseNames keeps the names seen in enough photos, and filling enough photos' worth of area.
func chooseNames(examples []*dataset.Example, leastPhotos int, leastArea float32) (core recognise.Core) {
	photos, areas := map[string]int{}, map[string]float32{}
	for name := range strings.FieldsSeq(objects) {
		photos[name] = 0
	}
	for _, e := range examples {
		shares := areasOf(e)
		for name, share := range shares {
			photos[name]++
			areas[name] += share
		}
	}
	var dropped []string
	for _, name := range slices.Sorted(maps.Keys(photos)) {
		if photos[name] < leastPhotos || areas[name] < leastArea {
			dropped = append(dropped, name)
		} else if usualKinds["scenes "+name] == "" {
			core.Names = append(core.Names, name)
		}
	}
	log.Println(len(core.Names), "names; too few examples of", dropped)
	core.Names, core.Materials = append(core.Names, ""), materials
	for i, name := range core.Names {
		core.Countable = append(core.Countable, slices.Contains(strings.Fields(objects), name))
		core.Families = append(core.Families, i)
		for _, family := range families {
			if members := strings.Fields(family); slices.Contains(members, name) {
				core.Families[i] = slices.IndexFunc(core.Names, func(n string) bool { return slices.Contains(members, n) })
			}
		}
	}
	return core
}

// areasOf returns the share of the photo under each name: by its outlines, or else half its boxes.
func areasOf(e *dataset.Example) map[string]float32 {
	outlined, boxed := map[string]float32{}, map[string]float32{}
	if e.Set == "scenes" && e.Map != nil {
		var counts [256]int
		for _, number := range e.Map.Pix {
			counts[number]++
		}
		for number, region := range e.Regions {
			if region.Name != "" && counts[number] > 0 {
				outlined[region.Name] += float32(counts[number]) / float32(len(e.Map.Pix))
			}
		}
	}
	for _, box := range e.Boxes {
		if !box.Doubtful && box.Name != "face" {
			boxed[box.Name] += box.Box.Area() / 2
		}
	}
	maps.Copy(boxed, outlined)
	return boxed
}
