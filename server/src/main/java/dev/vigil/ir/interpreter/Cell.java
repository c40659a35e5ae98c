package dev.vigil.ir.interpreter;

import dev.vigil.ir.Place;
import dev.vigil.ir.Type;

/** A place whose pointer and indices have been evaluated. */
sealed interface Cell {
  Value read();

  void write(Value value);

  record Bytes(Region region, long bitOffset, int bitFieldWidth, Type type) implements Cell {
    @Override
    public Value read() {
      return region.read(bitOffset, width(), type);
    }

    @Override
    public void write(Value value) {
      region.write(bitOffset, width(), type, value);
    }

    private long width() {
      return bitFieldWidth > 0 ? bitFieldWidth : Type.sizeOf(type) * Byte.SIZE;
    }
  }

  record Member(ManagedObject object, Place.Field field, Type type) implements Cell {
    @Override
    public Value read() {
      return object.get(field, type);
    }

    @Override
    public void write(Value value) {
      object.set(field, value);
    }
  }

  record Element(ManagedArray array, long index) implements Cell {
    @Override
    public Value read() {
      return array.get(index);
    }

    @Override
    public void write(Value value) {
      array.set(index, value);
    }
  }
}
