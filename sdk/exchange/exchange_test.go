package exchange_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/descry-project/descry/sdk/exchange"
)

const coco = `{"images": [{"id": 7, "file_name": "a.jpg", "width": 200, "height": 100.0}],
	"categories": [{"id": 3, "name": "dog", "supercategory": "animal"}],
	"annotations": [{"image_id": "7", "category_id": 3, "bbox": [50, 50, 100, 80]}, {"image_id": 7, "segments_info": [{"category_id": 3}]}]}`

const voc = `<?xml version="1.0" encoding="ISO-8859-1"?><annotation><filename>a.jpg</filename><size><width>200</width><height>100</height></size>
	<object><name>caf` + "\xe9" + `</name><difficult>1</difficult><bndbox><xmin>51</xmin><ymin> 1.0 </ymin><xmax>150</xmax><ymax>50</ymax></bndbox>
	<part><name>door</name><bndbox><xmin>60</xmin></bndbox></part></object></annotation>`

func ExampleReadCOCO() {
	fmt.Println(exchange.ReadCOCO([]byte(coco)))
	// Output: [{a.jpg 200 100 [{dog animal [0.25 0.5 0.75 1] false} {dog animal [0 0 1 1] false}]}] <nil>
}

func ExampleReadVOC() {
	fmt.Println(exchange.ReadVOC([]byte(voc)))
	// Output: {a.jpg 200 100 [{café  [0.25 0 0.75 0.5] true}]} <nil>
}

func TestFaultsAreNamed(t *testing.T) {
	for _, c := range []struct{ text, old, broken, want string }{
		{coco, coco, "[{}]", "COCO results"},
		{coco, `"images"`, `"photos"`, `lacks "images"`},
		{coco, `"7"`, `8`, "annotation 1: its photo"},
		{coco, `"id": 3`, `"id": 4`, "its category"},
		{coco, "100, 80", "100", "not four numbers"},
		{coco, "100, 80", "-9, 80", "negative size"},
		{coco, `"width": 200,`, "", "no size"},
		{coco, `"dog"`, "null", "no name"},
		{voc, "<annotation>", "<html>", "not VOC's XML"},
		{voc, ">150<", ">NaN<", "negative size"},
	} {
		text := []byte(strings.Replace(c.text, c.old, c.broken, 1))
		_, err := exchange.ReadCOCO(text)
		if c.text == voc {
			_, err = exchange.ReadVOC(text)
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s: got %v, want %q", c.broken, err, c.want)
		}
	}
}
