package assay;

import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** Hash tables that can be made to iterate backwards, which shows what results of the reference rest on their order. */
public final class HashOrder {
    static boolean isBackwards;

    private HashOrder() {}

    private static <E, T> Iterator<T> iterate(Iterator<E> forwards, Function<E, T> part, Consumer<E> remover) {
        List<E> all = new ArrayList<>();
        forwards.forEachRemaining(all::add);
        if (isBackwards) Collections.reverse(all);
        Iterator<E> each = all.iterator();
        return new Iterator<T>() {
            private E last;

            @Override
            public boolean hasNext() {
                return each.hasNext();
            }

            @Override
            public T next() {
                last = each.next();
                return part.apply(last);
            }

            @Override
            public void remove() {
                remover.accept(last);
            }
        };
    }

    /** For what a collector or Set.of made. The order of the latter even differs from one JVM to the next. */
    public static Object adopt(Object made) {
        boolean isOurs = made != null && (made.getClass() == HashMap.class || made.getClass() == HashSet.class
                || made.getClass().getName().startsWith("java.util.ImmutableCollections"));
        if (isOurs && made instanceof Set) return new Keys<>((Set<?>) made);
        if (!isOurs || !(made instanceof Map)) return made;
        Map<Object, Object> table = new Table<>();
        ((Map<?, ?>) made).forEach((key, value) -> table.put(key, adopt(value)));
        return table;
    }

    /** For the result of hashCode, by which the reference may arrange a table of its own. */
    public static int hash(int code) {
        return isBackwards ? code * 0x9e3779b9 >>> 12 : code;
    }

    /** A HashSet. */
    public static final class Keys<E> extends HashSet<E> {
        private static final long serialVersionUID = 1;

        public Keys() {}

        public Keys(int capacity) {
            super(capacity);
        }

        public Keys(int capacity, float load) {
            super(capacity, load);
        }

        public Keys(Collection<? extends E> elements) {
            super(elements);
        }

        @Override
        public Iterator<E> iterator() {
            return isBackwards ? iterate(super.iterator(), element -> element, this::remove) : super.iterator();
        }

        @Override
        public Spliterator<E> spliterator() {
            return Spliterators.spliterator(this, Spliterator.DISTINCT);
        }

        private List<E> inOrder() {
            List<E> all = new ArrayList<>();
            forEach(all::add);
            return all;
        }

        @Override
        public Object[] toArray() {
            return inOrder().toArray();
        }

        @Override
        public <T> T[] toArray(T[] array) {
            return inOrder().toArray(array);
        }
    }

    /** A HashMap. */
    public static final class Table<K, V> extends HashMap<K, V> {
        private static final long serialVersionUID = 1;

        public Table() {}

        public Table(int capacity) {
            super(capacity);
        }

        public Table(int capacity, float load) {
            super(capacity, load);
        }

        public Table(Map<? extends K, ? extends V> entries) {
            super(entries);
        }

        private <T> Set<T> backwards(Function<Map.Entry<K, V>, T> part) {
            return new AbstractSet<T>() {
                @Override
                public Iterator<T> iterator() {
                    return iterate(Table.super.entrySet().iterator(), part, entry -> Table.this.remove(entry.getKey()));
                }

                @Override
                public int size() {
                    return Table.this.size();
                }
            };
        }

        @Override
        public Set<Map.Entry<K, V>> entrySet() {
            return isBackwards ? backwards(entry -> entry) : super.entrySet();
        }

        @Override
        public Set<K> keySet() {
            return isBackwards ? backwards(Map.Entry::getKey) : super.keySet();
        }

        @Override
        public Collection<V> values() {
            return isBackwards ? backwards(Map.Entry::getValue) : super.values();
        }

        @Override
        public void forEach(BiConsumer<? super K, ? super V> action) {
            for (Map.Entry<K, V> entry : entrySet()) action.accept(entry.getKey(), entry.getValue());
        }
    }
}
