package activity

import (
	"cmp"
	"slices"
	"sort"
	"time"
)

// seriesBins is the most bins that a series keeps.
const seriesBins = 1024

// A Series counts events over time in bounded space. It keeps only the bins that hold
// something, and doubles their width when there are too many, so its total is exact.
type Series struct {
	Name  string        `json:"name"`
	Width time.Duration `json:"width"`
	// Bins are pairs of an index and a count, in order.
	Bins [][2]int64 `json:"bins"`
}

// Add counts n at a time.
func (s *Series) Add(at time.Duration, n int) {
	if s.Width == 0 {
		s.Width = time.Millisecond
	}
	index := int64(at / s.Width)
	i, found := len(s.Bins), false
	if i > 0 && s.Bins[i-1][0] >= index {
		i, found = slices.BinarySearchFunc(s.Bins, index, func(bin [2]int64, index int64) int { return cmp.Compare(bin[0], index) })
	}
	if found {
		s.Bins[i][1] += int64(n)
		return
	}
	s.Bins = slices.Insert(s.Bins, i, [2]int64{index, int64(n)})
	for len(s.Bins) > seriesBins {
		s.coarsen()
	}
}

func (s *Series) coarsen() {
	s.Width *= 2
	merged := s.Bins[:0]
	for _, bin := range s.Bins {
		if last := len(merged) - 1; last >= 0 && merged[last][0] == bin[0]/2 {
			merged[last][1] += bin[1]
		} else {
			merged = append(merged, [2]int64{bin[0] / 2, bin[1]})
		}
	}
	s.Bins = merged
}

// Total sums the series.
func (s *Series) Total() int {
	total := 0
	for _, bin := range s.Bins {
		total += int(bin[1])
	}
	return total
}

// Each calls visit for every bin that holds something, in order.
func (s *Series) Each(visit func(from, to time.Duration, n int)) {
	for _, bin := range s.Bins {
		from := time.Duration(bin[0]) * s.Width
		visit(from, from+s.Width, int(bin[1]))
	}
}

// Other names the series that takes what a group has no room for.
const Other = "other"

const groupSeries = 32

// A Group is a bounded set of series, in order of first use.
type Group []*Series

func (g *Group) add(name string, at time.Duration, n int) {
	series := g.Find(name)
	if series == nil && len(*g) >= groupSeries && name != Other {
		g.add(Other, at, n)
		return
	}
	if series == nil {
		series = &Series{Name: name}
		*g = append(*g, series)
	}
	series.Add(at, n)
}

// Find gives the series of that name, or nil.
func (g Group) Find(name string) *Series {
	for _, series := range g {
		if series.Name == name {
			return series
		}
	}
	return nil
}

// Only gives a group with the series of that name, if there is one.
func (g Group) Only(name string) Group {
	if series := g.Find(name); series != nil {
		return Group{series}
	}
	return nil
}

// Total sums every series.
func (g Group) Total() int {
	total := 0
	for _, series := range g {
		total += series.Total()
	}
	return total
}

// Until gives the part of a series that begins before end.
func (s *Series) Until(end time.Duration) *Series {
	kept := sort.Search(len(s.Bins), func(i int) bool { return time.Duration(s.Bins[i][0])*s.Width >= end })
	return &Series{Name: s.Name, Width: s.Width, Bins: s.Bins[:kept]}
}
