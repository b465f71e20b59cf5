// A page for each plot, cut to its size, to become a PNG.
#import "blocks.typ": ink, plot
#set page(width: 122mm, height: auto, margin: 2mm, fill: white)
#set text(size: 12pt, fill: ink)
#for each in json(bytes(sys.inputs.data)) { page(plot(each)) }
