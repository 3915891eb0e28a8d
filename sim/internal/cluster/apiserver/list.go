package apiserver

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// A page is the answer to a list.
type page struct {
	metav1.ListMeta
	items []*store.Object
}

// A cursor is a continue token, in the real server's form. Its version is -1 to go on from the latest.
type cursor struct {
	Format  string `json:"v"`
	Version int64  `json:"rv"`
	Start   string `json:"start"`
}

const cursorFormat = "meta.k8s.io/v1"

func (c cursor) String() string {
	c.Format = cursorFormat
	data, _ := json.Marshal(c) // strings and numbers always encode
	return base64.RawURLEncoding.EncodeToString(data)
}

func parseCursor(token string) (c cursor, err error) {
	data, err := base64.RawURLEncoding.DecodeString(token)
	if err == nil {
		err = json.Unmarshal(data, &c)
	}
	switch {
	case err != nil:
	case c.Format != cursorFormat:
		err = fmt.Errorf("server does not recognize this encoded version %q", c.Format)
	case c.Version == 0:
		err = errors.New("incorrect encoded start resourceVersion (version meta.k8s.io/v1)")
	case c.Start == "":
		err = errors.New("encoded start key empty (version meta.k8s.io/v1)")
	default:
		return c, nil
	}
	return c, badRequest("invalid continue token: continue key is not valid: %v", err)
}

func (q *request) list(sel *selection) (*page, error) {
	s := q.server
	objects, version, err := s.snapshot(sel)
	if err == nil && sel.needsView() {
		objects, err = s.views(q.ctx, q.resource, objects)
	}
	if err != nil {
		return nil, err
	}
	limit := sel.Limit
	if sel.ResourceVersion == "0" && sel.Continue == "" {
		limit = 0 // the real server answers from its cache, in one piece
	}
	p := &page{ListMeta: metav1.ListMeta{ResourceVersion: strconv.FormatUint(version, 10)}}
	for i, o := range objects {
		if limit > 0 && int64(len(p.items)) == limit {
			last := objects[i-1]
			start := strings.TrimPrefix(store.Key(last.Namespace, last.Name), store.Key(sel.namespace, "")) + "\x00"
			p.Continue = cursor{Version: int64(version), Start: start}.String()
			if sel.LabelSelector.Empty() && sel.FieldSelector.Empty() {
				p.RemainingItemCount = new(int64(len(objects) - i))
			}
			break
		}
		if sel.matches(o) {
			p.items = append(p.items, o)
		}
	}
	if q.outcome.Version = version; !sel.needsView() {
		p.items, err = s.views(q.ctx, q.resource, p.items)
	}
	return p, err
}

// snapshot returns the stored objects that a list looks through, and the version at which they held.
func (s *Server) snapshot(sel *selection) ([]*store.Object, uint64, error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	c, version, start := s.reading(sel.resource.home), s.version, ""
	horizon := max(c.Horizon(), s.compacted)
	exact := sel.ResourceVersionMatch == metav1.ResourceVersionMatchExact || sel.ResourceVersionMatch == "" && sel.Limit > 0
	switch {
	case sel.Continue != "":
		from, err := parseCursor(sel.Continue)
		if err != nil {
			return nil, 0, err
		}
		if sel.version != 0 {
			return nil, 0, badRequest("specifying resource version is not allowed when using continue")
		}
		if start = store.Key(sel.namespace, from.Start); from.Version > 0 {
			version = uint64(from.Version)
		}
		if version < horizon {
			return nil, 0, cursorExpired(from)
		}
	case exact && sel.version != 0:
		if version = sel.version; version < horizon {
			return nil, 0, apierrors.NewResourceExpired("The resourceVersion for the provided list is too old.")
		}
	}
	if wanted := max(version, sel.version); wanted > s.version {
		return nil, 0, versionTooLarge(wanted, s.version)
	}
	name, single := sel.FieldSelector.RequiresExactMatch("metadata.name")
	if single && version == s.version && start == "" && sel.resource.namespaced == (sel.namespace != "") {
		if o := c.Get(sel.namespace, name); o != nil {
			return []*store.Object{o}, version, nil
		}
		return nil, version, nil
	}
	return c.At(version, sel.namespace, start), version, nil
}

func cursorExpired(from cursor) error {
	err := apierrors.NewResourceExpired("The provided continue parameter is too old to display a consistent list result. " +
		"You can start a new list without the continue parameter, or use the continue token in this response to retrieve " +
		"the remainder of the results. Continuing with the provided token results in an inconsistent list - objects that " +
		"were created, modified, or deleted between the time the first chunk was returned and now may show up in the list.")
	err.ErrStatus.Continue = cursor{Version: -1, Start: from.Start}.String()
	return err
}
