package records

import (
	"encoding/base64"
	"math"
	"math/big"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

const (
	secondsPerDay   = 24 * 60 * 60
	julianUnixEpoch = 2440588
)

// scalar gives a value as a cell, by its logical type where it has one.
func scalar(kind parquet.Type, value parquet.Value) (string, Kind) {
	var logical format.LogicalTypeValue
	if kind.LogicalType() != nil {
		logical = kind.LogicalType().Value
	}
	switch t := logical.(type) {
	case *format.DateType:
		return time.Unix(int64(value.Int32())*secondsPerDay, 0).UTC().Format(time.DateOnly), Text
	case *format.TimestampType:
		if t.IsAdjustedToUTC {
			return instant(value, t.Unit).Format(time.RFC3339Nano), Text
		}
		return localTime(instant(value, t.Unit)), Text
	case *format.TimeType:
		return instant(value, t.Unit).Format("15:04:05.999999999"), Text
	case *format.DecimalType:
		return scaled(integer(value), int(t.Scale)), JSON
	case *format.UUIDType:
		return uuid.UUID(value.ByteArray()).String(), Text
	case *format.Float16Type:
		panic("it has 16-bit floats, which cannot be read")
	case *format.IntType:
		if !t.IsSigned && value.Kind() == parquet.Int64 {
			return strconv.FormatUint(value.Uint64(), 10), JSON
		} else if !t.IsSigned {
			return strconv.FormatUint(uint64(value.Uint32()), 10), JSON
		}
	}
	switch value.Kind() {
	case parquet.Float:
		return float(float64(value.Float()), 32)
	case parquet.Double:
		return float(value.Double(), 64)
	case parquet.Int96: // Spark's timestamps: nanoseconds, then the Julian day.
		parts := value.Int96()
		return localTime(time.Unix((int64(parts[2])-julianUnixEpoch)*secondsPerDay, int64(parts[1])<<32|int64(parts[0])).UTC()), Text
	case parquet.ByteArray, parquet.FixedLenByteArray:
		if logical == nil {
			return base64.StdEncoding.EncodeToString(value.ByteArray()), Text
		}
		if !utf8.Valid(value.ByteArray()) {
			panic(strconv.Quote(value.String()) + " is not UTF-8")
		}
		return string(value.ByteArray()), Text
	}
	return value.String(), JSON
}

func instant(value parquet.Value, unit format.TimeUnit) time.Time {
	count := integer(value).Int64()
	switch unit.Value.(type) {
	case *format.MilliSeconds:
		return time.UnixMilli(count).UTC()
	case *format.MicroSeconds:
		return time.UnixMicro(count).UTC()
	}
	return time.Unix(0, count).UTC()
}

func localTime(t time.Time) string {
	return t.Format("2006-01-02T15:04:05.999999999")
}

// integer reads bytes as big-endian two's complement.
func integer(value parquet.Value) *big.Int {
	switch value.Kind() {
	case parquet.Int32:
		return big.NewInt(int64(value.Int32()))
	case parquet.Int64:
		return big.NewInt(value.Int64())
	}
	data := value.ByteArray()
	number := new(big.Int).SetBytes(data)
	if len(data) > 0 && data[0] >= 0x80 {
		number.Sub(number, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
	}
	return number
}

func scaled(number *big.Int, scale int) string {
	if scale < 0 || scale > 1000 {
		panic("a decimal has " + strconv.Itoa(scale) + " places")
	}
	return new(big.Rat).SetFrac(number, new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)).FloatString(scale)
}

// float takes NaN for a missing value, as pandas does.
func float(number float64, bits int) (string, Kind) {
	switch size := math.Abs(number); {
	case math.IsNaN(number):
		return "", Null
	case math.IsInf(number, 0):
		return strconv.FormatFloat(number, 'g', -1, bits), Text
	case size >= 1e21 || size < 1e-6:
		return strconv.FormatFloat(number, 'g', -1, bits), JSON
	}
	return strconv.FormatFloat(number, 'f', -1, bits), JSON
}
