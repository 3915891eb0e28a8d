// Code generated for a test. DO NOT EDIT.

package main

import _ "example.com/program/report"

func generated() int { return 1 }
