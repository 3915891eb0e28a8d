package wire

import (
	"encoding/binary"
	"io"
	"reflect"
)

// The guest sends messages before any package has been initialised, which rules out gob and JSON.
// A message is its length, its kind, and its fields in order. Both ends are one version of this file.

// Append adds the encoding of m to data.
func Append(data []byte, m Message) []byte {
	start := len(data)
	data = append(data, 0, 0, 0, 0)
	for kind, example := range kinds() {
		if reflect.TypeOf(example) == reflect.TypeOf(m) {
			data = append(data, byte(kind))
		}
	}
	data = encode(data, reflect.ValueOf(m).Elem())
	binary.LittleEndian.PutUint32(data[start:], uint32(len(data)-start-4))
	return data
}

// Next reads a message.
func Next(r io.Reader) (Message, error) {
	var length [4]byte
	if _, err := io.ReadFull(r, length[:]); err != nil {
		return nil, err
	}
	data := make([]byte, binary.LittleEndian.Uint32(length[:]))
	if _, err := io.ReadFull(r, data); err != nil {
		return nil, err
	}
	m := reflect.New(reflect.TypeOf(kinds()[data[0]]).Elem())
	decode(data[1:], m.Elem())
	return m.Interface(), nil
}

func encode(data []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Bool:
		if v.Bool() {
			return append(data, 1)
		}
		return append(data, 0)
	case reflect.Uint64:
		return binary.AppendUvarint(data, v.Uint())
	case reflect.String:
		return append(binary.AppendUvarint(data, uint64(v.Len())), v.String()...)
	case reflect.Slice:
		data = binary.AppendUvarint(data, uint64(v.Len()))
		if v.Type().Elem().Kind() == reflect.Uint8 {
			return append(data, v.Bytes()...)
		}
		for n := range v.Len() {
			data = encode(data, v.Index(n))
		}
	case reflect.Struct:
		for n := range v.NumField() {
			data = encode(data, v.Field(n))
		}
	default:
		return binary.AppendUvarint(data, uint64(v.Int()))
	}
	return data
}

// decode fills v, and returns the rest of data.
func decode(data []byte, v reflect.Value) []byte {
	if v.Kind() == reflect.Struct {
		for n := range v.NumField() {
			data = decode(data, v.Field(n))
		}
		return data
	}
	number, size := binary.Uvarint(data)
	data = data[size:]
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(number != 0)
	case reflect.Uint64:
		v.SetUint(number)
	case reflect.String:
		v.SetString(string(data[:number]))
		return data[number:]
	case reflect.Slice:
		if v.Type().Elem().Kind() == reflect.Uint8 {
			v.SetBytes(data[:number:number])
			return data[number:]
		}
		v.Set(reflect.MakeSlice(v.Type(), int(number), int(number)))
		for n := range v.Len() {
			data = decode(data, v.Index(n))
		}
	default:
		v.SetInt(int64(number))
	}
	return data
}
