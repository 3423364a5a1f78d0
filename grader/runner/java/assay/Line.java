package assay;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Messages on the standard streams, each after its little-endian length. */
final class Line {
    private final DataInputStream requests = new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
    private final OutputStream replies = new FileOutputStream(FileDescriptor.out);

    /** Null once the other end has finished. */
    byte[] receive() throws IOException {
        try {
            byte[] message = new byte[Integer.reverseBytes(requests.readInt())];
            requests.readFully(message);
            return message;
        } catch (EOFException finished) {
            return null;
        }
    }

    void send(byte[] message) throws IOException {
        ByteBuffer framed = ByteBuffer.allocate(Integer.BYTES + message.length).order(ByteOrder.LITTLE_ENDIAN);
        replies.write(framed.putInt(message.length).put(message).array());
    }
}
