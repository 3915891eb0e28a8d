package apiserver

import (
	"encoding/binary"
	"encoding/json"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// The encoders give protobuf if that was asked for, and otherwise JSON: YAML is made from that at the end.

const metaVersion = "meta.k8s.io/v1"

// appendField appends a length-delimited protobuf field.
func appendField[T string | []byte](out []byte, number byte, value T) []byte {
	return append(binary.AppendUvarint(append(out, number<<3|2), uint64(len(value))), value...)
}

// envelope wraps a protobuf message in the runtime.Unknown that names its type.
func envelope(apiVersion, kind string, message []byte) []byte {
	out := append(make([]byte, 0, len(message)+len(apiVersion)+len(kind)+24), protobufMagic...)
	out = appendField(out, 1, appendField(appendField(make([]byte, 0, 128), 1, apiVersion), 2, kind))
	return appendField(appendField(appendField(out, 2, message), 3, ""), 4, "")
}

// message returns an object's bare protobuf message.
func (f format) message(o *store.Object) ([]byte, error) {
	if f.as != asMetadata {
		return o.Protobuf()
	}
	meta, err := fullMeta(o).Marshal()
	return appendField(nil, 1, meta), err
}

func partial(o *store.Object) map[string]any {
	return map[string]any{"apiVersion": metaVersion, "kind": asMetadata, "metadata": o.Content["metadata"]}
}

func (f format) object(r *resource, o *store.Object) ([]byte, error) {
	switch {
	case f.as == asTable:
		return f.table(r, &page{metav1.ListMeta{ResourceVersion: o.Meta().ResourceVersion}, []*store.Object{o}})
	case f.mediaType == protobufType:
		message, err := f.message(o)
		if f.as == asMetadata {
			return envelope(metaVersion, asMetadata, message), err
		}
		return envelope(r.apiVersion, r.gvk.Kind, message), err
	case f.as == asMetadata:
		return content.Marshal(partial(o)), nil
	}
	return o.JSON(), nil
}

func (f format) list(r *resource, p *page) ([]byte, error) {
	apiVersion, kind := r.apiVersion, r.listKind
	switch f.as {
	case asTable:
		return f.table(r, p)
	case asMetadata:
		apiVersion, kind = metaVersion, asMetadata+"List"
	}
	if f.mediaType == protobufType {
		meta, err := p.Marshal()
		out := appendField(nil, 1, meta)
		for _, o := range p.items {
			if err == nil {
				var message []byte
				message, err = f.message(o)
				out = appendField(out, 2, message)
			}
		}
		return envelope(apiVersion, kind, out), err
	}
	meta := content.FromTyped(&p.ListMeta, nil)
	if r.goType == nil && f.as == "" {
		meta["continue"] = p.Continue
	}
	out := content.Append(nil, map[string]any{"apiVersion": apiVersion, "kind": kind, "metadata": meta})
	out = append(out[:len(out)-1], `,"items":[`...)
	for i, o := range p.items {
		if i > 0 {
			out = append(out, ',')
		}
		switch {
		case f.as == asMetadata:
			out = content.Append(out, partial(o))
		case r.goType != nil: // the items of a built-in kind carry no type
			bare := maps.Clone(o.Content)
			delete(bare, "apiVersion")
			delete(bare, "kind")
			out = content.Append(out, bare)
		default:
			out = append(out, o.JSON()...)
		}
	}
	return append(out, "]}"...), nil
}

func (f format) status(status metav1.Status) []byte {
	status.APIVersion, status.Kind = "v1", "Status"
	// A Status holds only strings and numbers, which always encode.
	if f.mediaType == protobufType {
		message, _ := status.Marshal()
		return envelope("v1", "Status", message)
	}
	data, _ := json.Marshal(status)
	return data
}

// frame wraps an encoded object as an event of a watch.
func (f format) frame(change watch.EventType, object []byte) []byte {
	out := make([]byte, 0, len(object)+40)
	if f.mediaType != protobufType {
		out = append(append(append(out, `{"type":"`...), change...), `","object":`...)
		return append(append(out, object...), "}\n"...)
	}
	// A WatchEvent's second field is a RawExtension, whose first is the object.
	head := binary.AppendUvarint(append(make([]byte, 0, 12), 1<<3|2), uint64(len(object)))
	out = appendField(out[:4], 1, string(change))
	out = binary.AppendUvarint(append(out, 2<<3|2), uint64(len(head)+len(object)))
	out = append(append(out, head...), object...)
	binary.BigEndian.PutUint32(out, uint32(len(out)-4))
	return out
}
