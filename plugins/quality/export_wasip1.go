package main

import "github.com/descry-project/descry/sdk/plugin"

func init() { plugin.Export(detector) }
