package assay;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The wire format of sdk/assay/codec.hpp, led by the types of an adapter's method. */
final class Wire {
    private Wire() {}

    static final class Writer extends ByteArrayOutputStream {
        void integer(long value) {
            long bits = value << 1 ^ value >> 63;
            for (; (bits & ~0x7fL) != 0; bits >>>= 7) put((int) bits | 0x80);
            put((int) bits);
        }

        private void put(int value) {
            if (count < buf.length) buf[count++] = (byte) value;
            else write(value);
        }

        void bytes(byte[] value) {
            integer(value.length);
            write(value, 0, value.length);
        }

        void text(String value) {
            bytes(value.getBytes(StandardCharsets.UTF_8));
        }

        void texts(Collection<String> values) {
            integer(values.size());
            for (String value : values) text(value);
        }

        void value(Object value) throws ReflectiveOperationException {
            if (value == null) throw new NullPointerException("the result is null, or holds null");
            if (value instanceof Double || value instanceof Float) {
                integer(Double.doubleToRawLongBits(((Number) value).doubleValue()));
            } else if (value instanceof Number) integer(((Number) value).longValue());
            else if (value instanceof Boolean) integer((Boolean) value ? 1 : 0);
            else if (value instanceof Character) integer((byte) (char) (Character) value);
            else if (value instanceof Enum) integer(((Enum<?>) value).ordinal());
            else if (value instanceof String) text((String) value);
            else if (value instanceof Optional) value(((Optional<?>) value).stream().toArray());
            else if (value instanceof Collection) value(((Collection<?>) value).toArray());
            else if (value instanceof Map) value(((Map<?, ?>) value).entrySet());
            else if (value instanceof Map.Entry) {
                value(((Map.Entry<?, ?>) value).getKey());
                value(((Map.Entry<?, ?>) value).getValue());
            } else if (value instanceof int[]) {
                integer(((int[]) value).length);
                for (int element : (int[]) value) integer(element);
            } else if (value.getClass().isArray()) {
                integer(Array.getLength(value));
                for (int at = 0; at < Array.getLength(value); at++) value(Array.get(value, at));
            } else {
                for (Field field : fieldsOf(value.getClass())) value(field.get(value));
            }
        }
    }

    static final class Reader {
        private final ByteBuffer buffer;

        Reader(byte[] bytes) {
            buffer = ByteBuffer.wrap(bytes);
        }

        long integer() {
            long bits = 0;
            for (int shift = 0; ; shift += 7) {
                byte next = buffer.get();
                bits |= (next & 0x7fL) << shift;
                if (next >= 0) return bits >>> 1 ^ -(bits & 1);
            }
        }

        byte[] bytes() {
            byte[] value = new byte[(int) integer()];
            buffer.get(value);
            return value;
        }

        String text() {
            return new String(bytes(), StandardCharsets.UTF_8);
        }

        List<String> texts() {
            List<String> values = new ArrayList<>();
            for (long left = integer(); left > 0; left--) values.add(text());
            return values;
        }

        Object value(Type type) throws ReflectiveOperationException {
            if (type instanceof ParameterizedType) return generic((ParameterizedType) type);
            Class<?> plain = (Class<?>) type;
            if (plain == int.class || plain == Integer.class) return (int) integer();
            if (plain == long.class || plain == Long.class) return integer();
            if (plain == boolean.class || plain == Boolean.class) return integer() != 0;
            if (plain == char.class || plain == Character.class) return (char) (integer() & 0xff);
            if (plain == double.class || plain == Double.class) return Double.longBitsToDouble(integer());
            if (plain == String.class) return text();
            if (plain.isEnum()) return plain.getEnumConstants()[(int) integer()];
            if (plain == int[].class) {
                int[] array = new int[(int) integer()];
                for (int at = 0; at < array.length; at++) array[at] = (int) integer();
                return array;
            }
            if (plain.isArray()) {
                Object array = Array.newInstance(plain.getComponentType(), (int) integer());
                for (int at = 0; at < Array.getLength(array); at++) Array.set(array, at, value(plain.getComponentType()));
                return array;
            }
            Constructor<?> constructor = plain.getDeclaredConstructor();
            constructor.setAccessible(true);
            Object struct = constructor.newInstance();
            for (Field field : fieldsOf(plain)) field.set(struct, value(field.getGenericType()));
            return struct;
        }

        private Object generic(ParameterizedType type) throws ReflectiveOperationException {
            Type[] parts = type.getActualTypeArguments();
            long count = integer();
            if (type.getRawType() == Optional.class) return count == 0 ? Optional.empty() : Optional.of(value(parts[0]));
            if (type.getRawType() == Map.class) {
                Map<Object, Object> map = new LinkedHashMap<>();
                for (; count > 0; count--) map.put(value(parts[0]), value(parts[1]));
                return map;
            }
            Collection<Object> all = type.getRawType() == Set.class ? new LinkedHashSet<>() : new ArrayList<>();
            for (; count > 0; count--) all.add(value(parts[0]));
            return all;
        }
    }

    static List<Field> fieldsOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
            field.setAccessible(true);
            fields.add(field);
        }
        return fields;
    }
}
