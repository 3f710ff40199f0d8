package io.seckill.server.web;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http2.Http2Flags;
import io.netty.handler.codec.http2.Http2FrameTypes;

/** Netty keeps an HTTP/2 frame, and the frames of a head, until they are whole. This counts them as an unfinished head. */
final class FrameMeter extends ChannelInboundHandlerAdapter {
    private static final int PREFACE_BYTES = 24;

    /** A frame starts with three bytes of length, its type and its flags. */
    private static final int START_BYTES = 5;

    private static final int STREAM_ID_BYTES = 4;

    private final UnfinishedHead head;
    private long start;
    private int startBytes = START_BYTES;
    private int restBytes = PREFACE_BYTES;
    private long heldBytes;

    FrameMeter(Upload.Budget budget) {
        head = new UnfinishedHead(budget);
    }

    @Override
    public void channelRead(ChannelHandlerContext channel, Object message) {
        ByteBuf in = (ByteBuf) message;
        for (int at = in.readerIndex(); at < in.writerIndex(); ) {
            if (startBytes < START_BYTES) {
                start = (start << 8) | in.getUnsignedByte(at++);
                startBytes++;
                restBytes = (int) (start >>> 16) + STREAM_ID_BYTES;
            } else {
                int count = Math.min(restBytes, in.writerIndex() - at);
                at += count;
                restBytes -= count;
                heldBytes += count;
                if (restBytes == 0) {
                    endFrame();
                }
            }
        }
        if (head.resize(heldBytes)) {
            channel.fireChannelRead(in);
        } else {
            in.release();
            var _ = channel.close();
        }
    }

    private void endFrame() {
        byte type = (byte) (start >>> 8);
        boolean ofHead = type == Http2FrameTypes.HEADERS || type == Http2FrameTypes.CONTINUATION;
        if (!ofHead || (start & Http2Flags.END_HEADERS) != 0) {
            heldBytes = 0;
        }
        start = 0;
        startBytes = 0;
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext channel) {
        head.resize(0);
    }
}
